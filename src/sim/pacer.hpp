#pragma once

#include <cstdint>

namespace spindrift {

/// Turns the uneven time between a window's frames into whole ticks.
class Pacer {
 public:
  struct Step {
    std::int64_t ticks = 0;
    double between = 0;  ///< 0 if the frame should show the last tick itself.
  };

  /// `elapsed` is the time since the last step, in seconds. Without `mayInterpolate`, no frame
  /// falls between ticks.
  Step advance(double elapsed, double tickRate, bool mayInterpolate = true);

  /// The recent ratio of scene time to real time. It is below 1 if the scene cannot keep up.
  [[nodiscard]] double speed() const { return sceneTime_ / realTime_; }

  /// The most scene time that one frame catches up, in seconds.
  static constexpr double longestStep = 0.25;

 private:
  double pendingTicks_ = 0;
  double ticksPerFrame_ = 1;
  double allowance_ = longestStep;
  double sceneTime_ = 1;
  double realTime_ = 1;
};

}  // namespace spindrift
