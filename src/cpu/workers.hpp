#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "base/stop_flag.hpp"
#include "base/system.hpp"

namespace spindrift::cpu {

class Workers {
 public:
  /// 0 starts one thread for each core.
  explicit Workers(int threads);
  ~Workers();

  [[nodiscard]] int count() const;
  /// The index of the calling task's thread, from 0.
  static int current();

  /// Runs task(0) to task(tasks - 1) and waits for them. A thread tends to take neighbours in turn.
  void run(int tasks, const std::function<void(int)>& task);

  void stopWhen(const std::atomic<bool>* stop) { stop_ = {stop}; }
  /// Throws Interrupted if asked to stop. Every task starts with this, and long ones repeat it.
  void throwIfStopped() const { stop_.throwIfStopped(); }

  /// Thread-local memory that keeps whatever the thread's last task left in it.
  std::byte* scratch(std::size_t bytes) { return reserve(Use::scratch, bytes); }
  /// Thread-local zeroed memory, which the task must leave zeroed.
  std::byte* tile(std::size_t bytes) { return reserve(Use::tile, bytes); }
  /// Frees both kinds of memory, which is necessary after an interrupted task.
  void discardMemory();

 private:
  enum class Use { scratch, tile };
  std::byte* reserve(Use use, std::size_t bytes);

  struct State;
  std::unique_ptr<State> state_;
  StopFlag stop_;
};

}  // namespace spindrift::cpu
