#pragma once

#include <algorithm>
#include <cmath>

#include "scene/parameters.hpp"

namespace spindrift::ui {

/// The least of 1, 2 and 5 times a power of ten that is no less than `least`.
inline double roundStep(double least) {
  const double decade = std::pow(10, std::floor(std::log10(std::max(least, 1e-9))));
  const double ratio = least / decade;
  return decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

/// The values that a curve shows, from the bottom to the top.
struct ValueRange {
  double least = 0;
  double most = 1;

  [[nodiscard]] double span() const { return most - least; }
  void take(double value) { *this = {std::min(least, value), std::max(most, value)}; }

  /// With room to drag into on both sides, as far as the limits allow.
  [[nodiscard]] ValueRange padded(const Spec& spec) const {
    if (spec.max - spec.min <= 1) {
      return {spec.min, spec.max};
    }
    const double room = span() > 0 ? span() / 5 : std::max(std::abs(most) / 2, 1.0);
    return {std::max(least - room, std::min(spec.min, least)),
            std::min(most + room, std::max(spec.max, most))};
  }
};

struct ValueAxis {
  ValueRange range;
  float top = 0;
  float bottom = 1;

  [[nodiscard]] double perUnit() const { return range.span() / std::max(bottom - top, 1.0F); }
  [[nodiscard]] float yOf(double value) const {
    return bottom - static_cast<float>((value - range.least) / perUnit());
  }
  [[nodiscard]] double valueAt(float y) const { return range.least + (bottom - y) * perUnit(); }
};

/// Level lines at round values, each with its number.
void drawValueGrid(const ValueAxis& axis, float left, float right);

}  // namespace spindrift::ui
