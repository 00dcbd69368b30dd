#include "scene/time_warp.hpp"

#include <algorithm>

namespace spindrift {

TimeWarp::Change TimeWarp::lastChangeBy(double Change::*clock, double seconds) const {
  const auto next = std::ranges::upper_bound(changes_, seconds, {}, clock);
  return next == changes_.begin() ? Change() : *std::prev(next);
}

void TimeWarp::changeAt(double sceneSeconds, double speed) {
  changes_.erase(std::ranges::lower_bound(changes_, sceneSeconds, {}, &Change::scene),
                 changes_.end());
  if (speed != speedAt(sceneSeconds)) {
    changes_.push_back({sceneSeconds, realTimeAt(sceneSeconds), speed});
  }
}

double TimeWarp::realTimeAt(double sceneSeconds) const {
  const Change last = lastChangeBy(&Change::scene, sceneSeconds);
  return last.real + (sceneSeconds - last.scene) / last.speed;
}

double TimeWarp::sceneTimeAt(double realSeconds) const {
  const Change last = lastChangeBy(&Change::real, realSeconds);
  return last.scene + (realSeconds - last.real) * last.speed;
}

double TimeWarp::speedAt(double sceneSeconds) const {
  return lastChangeBy(&Change::scene, sceneSeconds).speed;
}

}  // namespace spindrift
