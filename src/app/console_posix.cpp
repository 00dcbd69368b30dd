#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "app/console.hpp"
#include "base/error.hpp"

namespace spindrift {

namespace {

std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free);

void handleInterrupts(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, a hang-up stays ignored.
    if (std::signal(signal, handler) == SIG_IGN && signal == SIGHUP) {
      std::signal(signal, SIG_IGN);
    }
  }
}

}  // namespace

void tell(std::string_view message) {
  std::fputs(fmt::format("spindrift: {}\n", message).c_str(), stderr);
}

const std::atomic<bool>& interruptFlag() { return interrupted; }

ProgressLine::ProgressLine(std::string_view doing) : doing_(doing) {
  handleInterrupts([](int) { interrupted = true; });
}

ProgressLine::~ProgressLine() {
  handleInterrupts(SIG_DFL);
  if (open_) {
    std::fputs("\r\033[K", stderr);
  }
}

void ProgressLine::update(double share) {
  if (interrupted) {
    throw Interrupted();
  }
  const double seconds = watch_.seconds();
  if (seconds < nextAt_ || share <= 0) {
    return;
  }
  open_ = isatty(STDERR_FILENO) != 0;
  nextAt_ = seconds + (open_ ? 0.2 : 5);
  const std::string line =
      fmt::format("{} {:.0f}%, {:.0f} s left", doing_, share * 100, seconds * (1 - share) / share);
  std::fputs((open_ ? "\r\033[K" + line : line + "\n").c_str(), stderr);
}

void ignoreWriteSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace spindrift
