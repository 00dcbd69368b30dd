#pragma once

#include <algorithm>

#include "ui/core/controls.hpp"

namespace spindrift::ui {

/// Where times lie across the timeline.
struct TimeAxis {
  TimeSpan shown{0, 1};
  float left = 0;
  float right = 1;

  [[nodiscard]] double perUnit() const { return shown.length() / std::max(right - left, 1.0F); }
  /// Times far outside come to rest just past the edge, where drawing them is safe.
  [[nodiscard]] float xOf(double seconds) const {
    return left + static_cast<float>(std::clamp((seconds - shown.from) / perUnit(), -1e4, 1e5));
  }
  [[nodiscard]] double timeAt(float x) const { return shown.from + (x - left) * perUnit(); }
};

}  // namespace spindrift::ui
