#pragma once

#include <algorithm>
#include <cmath>

namespace spindrift::ui {

/// The controls that hold for whatever plays. They are no edits, and are not saved.
struct Master {
  static constexpr double widestSpeed = 4;

  double brightness = 1;
  double speed = 1;
  bool blackout = false;
  double blackness = 0;  ///< How far the blackout has come, from 0 to 1.

  void advance(double seconds) {
    constexpr double blackoutSeconds = 0.25;
    blackness = std::clamp(blackness + (blackout ? seconds : -seconds) / blackoutSeconds, 0.0, 1.0);
  }
  [[nodiscard]] bool isFading() const { return blackness != (blackout ? 1 : 0); }
  /// The share of the picture's levels that the output shows.
  [[nodiscard]] double level() const { return brightness * (1 - blackness); }

  /// A fader has normal speed in its middle, with some room around that to find it.
  [[nodiscard]] double speedShare() const {
    return 0.5 + std::log(speed) / std::log(widestSpeed) / 2;
  }
  void setSpeedShare(double share) {
    const double offset = 2 * std::clamp(share, 0.0, 1.0) - 1;
    speed = std::abs(offset) < 0.04 ? 1 : std::round(std::pow(widestSpeed, offset) * 100) / 100;
  }
};

}  // namespace spindrift::ui
