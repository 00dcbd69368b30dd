#include "gpu/trial.hpp"

#include <glad/gl.h>

#include <algorithm>

#include "base/stopwatch.hpp"

namespace spindrift::gpu {

void Trial::run(std::size_t size, const std::function<void(bool)>& work) {
  constexpr double clearlyFaster = 0.95;
  if (verdict_ || size == 0 || size < size_) {
    return work(verdict_.value_or(false));
  }
  uses_ = size == size_ ? uses_ : 0;
  size_ = size;
  const int method = uses_++ % 2;
  glFinish();
  const Stopwatch watch;
  work(method == 1);
  glFinish();
  fastest_[method] = uses_ <= 2 ? watch.seconds() : std::min(fastest_[method], watch.seconds());
  if (uses_ == usesToTime) {
    verdict_ = fastest_[1] < fastest_[0] * clearlyFaster;
  }
}

}  // namespace spindrift::gpu
