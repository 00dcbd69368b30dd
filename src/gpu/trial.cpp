#include "gpu/trial.hpp"

#include <glad/gl.h>

#include <algorithm>

#include "base/stopwatch.hpp"

namespace spindrift::gpu {

void Trial::run(std::size_t size, const std::function<void(bool)>& work) {
  constexpr double clearlyFaster = 0.95;
  if (uses_ == usesToTime || size == 0 || size < size_) {
    return work(uses_ == usesToTime && fastest_[1] < fastest_[0] * clearlyFaster);
  }
  uses_ = size == size_ ? uses_ : 0;
  size_ = size;
  const int method = uses_++ % 2;
  glFinish();
  const Stopwatch watch;
  work(method == 1);
  glFinish();
  fastest_[method] = uses_ <= 2 ? watch.seconds() : std::min(fastest_[method], watch.seconds());
}

}  // namespace spindrift::gpu
