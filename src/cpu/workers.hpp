#pragma once

#include <functional>
#include <memory>

#include "base/system.hpp"
#include "cpu/kernels.hpp"

namespace spindrift::cpu {

/// The backend's threads, each with scratch memory of its own.
class Workers {
 public:
  /// 0 takes one thread for each core.
  explicit Workers(int threads);
  ~Workers();

  [[nodiscard]] int count() const;

  /// Runs task(0) to task(tasks - 1), in any order, and waits for them.
  void run(int tasks, const std::function<void(int)>& task);
  /// The same for strips of rows that together make `height`.
  void runStrips(int height, const std::function<void(Rows)>& task);

  /// At least `count` values for the calling task, with whatever was left in them.
  template <class T>
  T* scratch(std::size_t count) {
    return reserve(Use::scratch, count * sizeof(T)).template as<T>();
  }
  /// At least `bytes` of zeros for the calling task, which must leave them zero.
  void* tile(std::size_t bytes) { return reserve(Use::tile, bytes).as<void>(); }

 private:
  enum class Use { scratch, tile };
  Pages& reserve(Use use, std::size_t bytes);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace spindrift::cpu
