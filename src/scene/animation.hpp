#pragma once

#include "scene/values.hpp"

namespace spindrift {

/// Where a scene's signals come from.
struct SignalSources {
  const Signals* sound = nullptr;
  const Signals* controls = nullptr;
  Meter meter{};
  double start = 0;  ///< The sound's time at the scene's 0.
};

struct Moment {
  double seconds = 0;
  double loop = 0;  ///< If positive, every animation is made to repeat in this many seconds.
  SignalSources sources{};
};

/// How many cycles of `period` have passed. In a loop a whole number of them fit, so one that is
/// far slower than the loop stands still.
double cyclesAt(double period, Moment moment);

Value valueAt(const Track& track, Moment moment);

inline double numberAt(const Track& track, Moment moment) { return valueAt(track, moment).x; }

/// The least that a number reaches at any time.
double troughOf(const Track& track);

/// The most that a number reaches at any time.
double peakOf(const Track& track);
double peakOf(const Range& range);
double peakOf(const Gradient& gradient);

}  // namespace spindrift
