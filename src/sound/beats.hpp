#pragma once

#include <deque>
#include <optional>

#include "sound/tempo.hpp"

// Beats, by dynamic programming over accents (Ellis 2007; live, Stark and others 2009).
namespace spindrift {

/// In slices.
struct Beat {
  std::int64_t at = 0;
  double period = 0;
};

/// Foretells each beat from what has sounded before it.
class BeatFollower {
 public:
  BeatFollower();

  /// The beat that falls on this slice, if one does.
  std::optional<Beat> next(const Slice& slice);

 private:
  [[nodiscard]] int slicesToNextBeat() const;

  Accent accent_;
  Periodicity periodicity_;
  TempoPath path_;
  std::vector<float> scores_;  ///< Of the best run of beats that ends at each recent slice.
  std::int64_t now_ = -1;
  std::int64_t lastBeat_ = 0;
  std::int64_t nextBeat_ = 0;
  std::int64_t lastAccent_ = 0;
  double period_ = 50;
  bool confident_ = false;
};

/// With hindsight.
std::vector<Beat> findBeats(const std::deque<Slice>& slices);

}  // namespace spindrift
