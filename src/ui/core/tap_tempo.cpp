#include "ui/core/tap_tempo.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"

namespace spindrift::ui {

Meter TapTempo::tap(double seconds, Meter meter) {
  constexpr double shortestGap = 0.15;
  constexpr double longestGap = 2;
  if (!taps_.empty() &&
      (seconds < taps_.back() + shortestGap || seconds > taps_.back() + longestGap)) {
    taps_.clear();
  }
  taps_.push_back(seconds);
  meter.firstBeat = std::max(taps_.front(), 0.0);
  if (taps_.size() < 2) {
    return meter;
  }
  // The straight line that fits the taps best.
  const double middle = real(taps_.size() - 1) / 2;
  double mean = 0;
  double moment = 0;
  double spread = 0;
  for (std::size_t i = 0; i < taps_.size(); ++i) {
    mean += taps_[i] / real(taps_.size());
    moment += (real(i) - middle) * (taps_[i] - taps_.front());
    spread += (real(i) - middle) * (real(i) - middle);
  }
  const double period = moment / spread;
  return {std::round(600 / period) / 10,
          std::max(std::round((mean - middle * period) * 1e3) / 1e3, 0.0)};
}

}  // namespace spindrift::ui
