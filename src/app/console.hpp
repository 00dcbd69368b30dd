#pragma once

#include <atomic>
#include <future>
#include <string_view>
#include <thread>

#include "base/stopwatch.hpp"

// The terminal and its signals.
namespace spindrift {

/// One line on stderr, after the program's name.
void printMessage(std::string_view message);

/// Set by Ctrl-C while an InterruptGuard lives, for Backend::stopWhen().
const std::atomic<bool>& interruptFlag();

/// While one lives, Ctrl-C and its kin only set that flag, so that a job can unwind and remove its
/// drafts. A job that is stuck, say in a driver or on a pipe, is ended after a moment all the same.
class InterruptGuard {
 public:
  InterruptGuard();
  ~InterruptGuard();

 private:
  std::promise<void> done_;
  std::jthread watchdog_;
};

/// Reports a long job on stderr, and stays silent about a short one. Ctrl-C makes the next update
/// throw.
class ProgressLine {
 public:
  explicit ProgressLine(std::string_view doing) : doing_(doing) {}
  ~ProgressLine();

  void update(double share);

 private:
  std::string_view doing_;
  Stopwatch watch_;
  double nextAt_ = 1;
  bool open_ = false;
  InterruptGuard guard_;
};

// The rest differs among systems.

/// Comes before any output.
void prepareConsole();
/// Says why the program ends, where whoever started it will see.
void printFatal(std::string_view message);
bool showsProgressInPlace();
void handleInterrupts(void (*handler)(int));
/// Makes a closed pipe or a full quota an error to report, instead of a silent death.
void ignoreWriteSignals();

}  // namespace spindrift
