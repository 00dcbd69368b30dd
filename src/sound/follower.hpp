#pragma once

#include <optional>

#include "sound/onsets.hpp"
#include "sound/signal.hpp"

namespace spindrift {

struct HeardSlice : Slice {
  std::uint8_t beatPeriod = 0;  ///< In slices, if a beat falls on it.
};

/// Turns slices, one after another, into one signal.
class Follower {
 public:
  Follower(Signal signal, const Meter& meter);

  /// `index` counts slices from time 0.
  double next(const HeardSlice& slice, std::int64_t index);
  /// Whether a hit or a beat fell on the last slice.
  [[nodiscard]] bool struck() const { return struck_; }

 private:
  double level(const Slice& slice);
  double bandLevel(const Slice& slice);
  double beatsUpTo(const HeardSlice& slice, std::int64_t index);

  Signal signal_;
  Meter meter_;
  Bands bands_;
  std::optional<HitDetector> hits_;
  double value_ = 0;
  bool struck_ = false;
  bool rising_ = false;

  double smooth_ = 0;
  double usual_ = 0;
  double weight_ = 0;
  double loudest_ = 0;

  double beats_ = -1;
  double shareOfBeat_ = 0;
  double beatsPerSlice_ = 0;
  std::optional<double> position_;
};

}  // namespace spindrift
