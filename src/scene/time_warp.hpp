#pragma once

#include <vector>

namespace spindrift {

constexpr double slowestSpeed = 0.1;
constexpr double fastestSpeed = 4;

/// Relates a scene's own time to the real time since its start, which its song keeps to. The two
/// are equal until the speed is changed.
class TimeWarp {
 public:
  /// The scene runs at `speed` from this time of its own on.
  void changeAt(double sceneSeconds, double speed);

  [[nodiscard]] double realTimeAt(double sceneSeconds) const;
  [[nodiscard]] double sceneTimeAt(double realSeconds) const;
  [[nodiscard]] double speedAt(double sceneSeconds) const;

  bool operator==(const TimeWarp&) const = default;

 private:
  struct Change {
    double scene = 0;
    double real = 0;
    double speed = 1;
    bool operator==(const Change&) const = default;
  };

  [[nodiscard]] Change lastChangeBy(double Change::*clock, double seconds) const;

  std::vector<Change> changes_;
};

}  // namespace spindrift
