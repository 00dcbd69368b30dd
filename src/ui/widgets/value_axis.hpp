#pragma once

#include <algorithm>
#include <cmath>

#include "scene/parameters.hpp"

namespace spindrift::ui {

/// Rounds up to 1, 2 or 5 times a power of ten.
inline double roundStep(double least) {
  const double decade = std::pow(10, std::floor(std::log10(std::max(least, 1e-9))));
  const double ratio = least / decade;
  return decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

struct ValueRange {
  double least = 0;
  double most = 1;

  [[nodiscard]] double span() const { return most - least; }
  void include(double value) { *this = {std::min(least, value), std::max(most, value)}; }

  /// Adds room to drag into at both ends, within the limits of `spec`.
  [[nodiscard]] ValueRange padded(const Spec& spec) const {
    if (spec.max - spec.min <= 1) {
      return {spec.min, spec.max};
    }
    const double room = span() > 0 ? span() / 5 : std::max(std::abs(most) / 2, 1.0);
    return {std::max(least - room, std::min(spec.min, least)),
            std::min(most + room, std::max(spec.max, most))};
  }
};

/// Maps values to y in window coordinates.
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

/// Draws labelled horizontal lines at round values.
void drawValueGrid(const ValueAxis& axis, float left, float right);

}  // namespace spindrift::ui
