#pragma once

#include <atomic>
#include <future>
#include <string_view>
#include <thread>

#include "base/stopwatch.hpp"

namespace spindrift {

/// Prints one line on stderr, prefixed with the program's name.
void printMessage(std::string_view message);

/// Ctrl-C sets this flag while an InterruptGuard exists. It is meant for Backend::stopWhen().
const std::atomic<bool>& interruptFlag();

/// While a guard exists, termination signals only set interruptFlag(), so that a job can unwind and
/// remove its temporary files. If the job is stuck, a watchdog soon ends the program anyway.
class InterruptGuard {
 public:
  InterruptGuard();
  ~InterruptGuard();

 private:
  std::promise<void> done_;
  std::jthread watchdog_;
};

/// Shows progress on stderr once a job has run for a second. After Ctrl-C, update() throws.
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

// The remaining functions have an implementation for each operating system.

/// Call this before any output.
void prepareConsole();
/// Reports a fatal error on stderr, and in a message box if the program has no console.
void printFatal(std::string_view message);
bool showsProgressInPlace();
void handleInterrupts(void (*handler)(int));
/// Turns a closed pipe or an exceeded file size limit into a write error instead of a fatal signal.
void ignoreWriteSignals();
/// Keeps the allocator from giving each frame's pictures back to the system, only to fault them in
/// again for the next.
void keepFreedMemory();

}  // namespace spindrift
