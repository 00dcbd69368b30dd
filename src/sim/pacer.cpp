#include "sim/pacer.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

Pacer::Step Pacer::advance(double elapsed, double tickRate, bool mayInterpolate) {
  const double granted = std::min(elapsed, std::max(allowance_, 1 / tickRate));
  // Catching up makes a frame slower still. If frames stay too slow, take ever less, so that the
  // picture keeps moving in small steps instead of lurching.
  allowance_ =
      elapsed > longestStep ? allowance_ * 0.7 : std::min(allowance_ * 1.05 + 1e-3, longestStep);

  const double counted = std::min(elapsed, 2.0);
  const double memory = std::exp(-counted * 2);
  sceneTime_ = sceneTime_ * memory + granted;
  realTime_ = realTime_ * memory + counted;
  ticksPerFrame_ += (granted * tickRate - ticksPerFrame_) * 0.1;

  owed_ += granted * tickRate;
  // At about one tick a frame, timer jitter would alternate between none and two. Rounding borrows
  // up to half a tick to take exactly one. Slower frames have no time to spare for a second draw.
  const bool interpolates = mayInterpolate && ticksPerFrame_ < 0.97;
  const double whole = std::max(0.0, interpolates                 ? std::floor(owed_)
                                     : std::abs(owed_ - 1) < 0.75 ? 1
                                                                  : std::round(owed_));
  owed_ -= whole;
  return {static_cast<std::int64_t>(whole), interpolates ? std::max(owed_, 0.0) : 0};
}

}  // namespace spindrift
