#include "app/console.hpp"

#include <csignal>
#include <cstdio>

#include "base/error.hpp"
#include "base/file.hpp"

namespace spindrift {

namespace {

std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free);

void endIfStuck(const std::future<void>& done) {
  constexpr int ticksOfGrace = 7;
  for (int ticks = 0; ticks < ticksOfGrace; ticks += interrupted ? 1 : 0) {
    if (done.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready) {
      return;
    }
  }
  PendingFile::abandonAll();
  printMessage(Interrupted().what());
  std::_Exit(1);
}

}  // namespace

void printMessage(std::string_view message) {
  std::fputs(fmt::format("spindrift: {}\n", message).c_str(), stderr);
}

const std::atomic<bool>& interruptFlag() { return interrupted; }

InterruptGuard::InterruptGuard() : watchdog_(endIfStuck, done_.get_future()) {
  handleInterrupts([](int) { interrupted = true; });
}

InterruptGuard::~InterruptGuard() {
  handleInterrupts(SIG_DFL);
  done_.set_value();
}

ProgressLine::~ProgressLine() {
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
  open_ = showsProgressInPlace();
  nextAt_ = seconds + (open_ ? 0.2 : 5);
  const std::string line =
      fmt::format("{} {:.0f}%, {:.0f} s left", doing_, share * 100, seconds * (1 - share) / share);
  std::fputs((open_ ? "\r\033[K" + line : line + "\n").c_str(), stderr);
}

}  // namespace spindrift
