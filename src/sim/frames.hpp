#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "video/footage.hpp"

namespace spindrift {

/// A time as whole ticks plus a fraction of the next tick.
struct TickTime {
  std::int64_t tick = 0;
  double between = 0;
};

/// Frames per second as an exact ratio, so that frames never drift against ticks.
struct FrameRate {
  std::int64_t frames = 60;
  std::int64_t seconds = 1;

  [[nodiscard]] double perSecond() const {
    return static_cast<double>(frames) / static_cast<double>(seconds);
  }
  /// The frame nearest to a time, which is also the number of frames in that duration.
  [[nodiscard]] std::int64_t frameAt(double time) const;
  [[nodiscard]] TickTime timeOf(std::int64_t frame, std::int64_t tickRate) const;
  /// Whether `tick` is the last whole tick of some frame.
  [[nodiscard]] bool shows(std::int64_t tick, std::int64_t tickRate) const;
};

constexpr double minFrameRate = 0.01;
constexpr double maxFrameRate = 10'000;

/// Accepts 60, 12.5 or 30000/1001. Rates such as 23.976, 29.97 and 59.94 mean their NTSC ratios.
std::optional<FrameRate> parseFrameRate(std::string_view text);

FrameRate frameRateOf(const Footage& footage);

}  // namespace spindrift
