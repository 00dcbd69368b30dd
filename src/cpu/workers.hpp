#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "base/stop_flag.hpp"
#include "base/system.hpp"

namespace spindrift::cpu {

/// The device's threads, each with scratch memory of its own.
class Workers {
 public:
  /// 0 takes one thread for each core.
  explicit Workers(int threads);
  ~Workers();

  [[nodiscard]] int count() const;
  /// The calling task's thread, from 0.
  static int current();

  /// Runs task(0) to task(tasks - 1) and waits for them. A thread tends to take neighbours in turn.
  void run(int tasks, const std::function<void(int)>& task);

  void stopWhen(const std::atomic<bool>* stop) { stop_ = {stop}; }
  /// Throws Interrupted if asked to stop. Every task starts with this, and long ones repeat it.
  void throwIfStopped() const { stop_.throwIfStopped(); }

  /// At least `bytes` for the calling task, with whatever its thread left in them.
  std::byte* scratch(std::size_t bytes) { return reserve(Use::scratch, bytes); }
  /// At least `bytes` of zeros for the calling task, which must leave them zero.
  std::byte* tile(std::size_t bytes) { return reserve(Use::tile, bytes); }
  /// Lets go of that memory, as after a task that did not finish.
  void forget();

 private:
  enum class Use { scratch, tile };
  std::byte* reserve(Use use, std::size_t bytes);

  struct State;
  std::unique_ptr<State> state_;
  StopFlag stop_;
};

}  // namespace spindrift::cpu
