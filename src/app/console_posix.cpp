#include <malloc.h>
#include <unistd.h>

#include <csignal>

#include "app/console.hpp"

namespace spindrift {

void prepareConsole() {}

void printFatal(std::string_view message) { printMessage(message); }

bool showsProgressInPlace() { return isatty(STDERR_FILENO) != 0; }

void handleInterrupts(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, a hang-up stays ignored.
    if (std::signal(signal, handler) == SIG_IGN && signal == SIGHUP) {
      std::signal(signal, SIG_IGN);
    }
  }
}

void ignoreWriteSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void keepFreedMemory() {
  // These are the most that glibc would choose by itself.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

}  // namespace spindrift
