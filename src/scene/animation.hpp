#pragma once

#include "scene/time_warp.hpp"
#include "scene/values.hpp"

namespace spindrift {

struct SignalSources {
  const Signals* sound = nullptr;
  const Signals* controls = nullptr;
  Meter meter{};
  double start = 0;  ///< The time in the sound at which the scene starts.
  const TimeWarp* warp = nullptr;

  [[nodiscard]] double soundTimeAt(double seconds) const {
    return start + (warp != nullptr ? warp->realTimeAt(seconds) : seconds);
  }
};

struct Moment {
  double seconds = 0;
  double loop = 0;  ///< If positive, every animation is made to repeat in this many seconds.
  SignalSources sources{};
};

/// How many cycles of `period` have passed. In a loop, the period is adjusted so that a whole
/// number of cycles fits. A period of more than twice the loop's length therefore stands still.
double cyclesAt(double period, Moment moment);

Value valueAt(const Track& track, Moment moment);

inline double numberAt(const Track& track, Moment moment) { return valueAt(track, moment).x; }

/// How far a key's ease has come from the previous key, after the share `t` of the time between
/// them.
double easedShare(const Key& key, double t);
/// The handles with which Ease::bezier would ease one component as the key at `place` does now.
BezierHandles easeHandlesOf(const std::vector<Key>& keys, std::size_t place, int component);
/// The handles of a vector's way to the key at `place`. If it has none, these would keep that way.
BezierHandles pathHandlesOf(const std::vector<Key>& keys, std::size_t place);

/// The minimum of a scalar track over all time.
double troughOf(const Track& track);

/// The maximum of a scalar value over all time.
double peakOf(const Track& track);
double peakOf(const Range& range);
double peakOf(const Gradient& gradient);

}  // namespace spindrift
