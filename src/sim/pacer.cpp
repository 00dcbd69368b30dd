#include "sim/pacer.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

Pacer::Step Pacer::advance(double elapsed, double tickRate, bool mayInterpolate) {
  const double granted = std::min(elapsed, std::max(allowance_, 1 / tickRate));
  // Catching up makes a slow frame even slower. While frames stay too slow, the allowance shrinks,
  // so that the picture keeps moving in small steps instead of jumping.
  allowance_ =
      elapsed > longestStep ? allowance_ * 0.7 : std::min(allowance_ * 1.05 + 1e-3, longestStep);

  const double counted = std::min(elapsed, 2.0);
  const double decay = std::exp(-counted * 2);
  sceneTime_ = sceneTime_ * decay + granted;
  realTime_ = realTime_ * decay + counted;
  ticksPerFrame_ += (granted * tickRate - ticksPerFrame_) * 0.1;

  pendingTicks_ += granted * tickRate;
  // At about one tick per frame, timer jitter would alternate between 0 and 2 ticks, so the count
  // snaps to 1. Only faster frames interpolate, because slower ones have no time for a second draw.
  const bool interpolates = mayInterpolate && ticksPerFrame_ < 0.97;
  const double whole =
      std::max(0.0, interpolates                         ? std::floor(pendingTicks_)
                    : std::abs(pendingTicks_ - 1) < 0.75 ? 1
                                                         : std::round(pendingTicks_));
  pendingTicks_ -= whole;
  return {static_cast<std::int64_t>(whole), interpolates ? std::max(pendingTicks_, 0.0) : 0};
}

}  // namespace spindrift
