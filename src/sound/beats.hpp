#pragma once

#include <deque>
#include <optional>

#include "sound/tempo.hpp"

// Beats, by dynamic programming over accents (Ellis 2007; live, Stark and others 2009).
namespace spindrift {

/// In frames.
struct Beat {
  std::int64_t at = 0;
  double period = 0;
};

/// Foretells each beat from what has sounded before it.
class LiveBeatTracker {
 public:
  LiveBeatTracker();

  /// The beat that falls on this frame, if one does.
  std::optional<Beat> next(const SpectrumFrame& frame);

 private:
  [[nodiscard]] int framesToNextBeat() const;

  Accent accent_;
  Periodicity periodicity_;
  TempoPath path_;
  std::vector<float> scores_;  ///< Of the best run of beats that ends at each recent frame.
  std::int64_t now_ = -1;
  std::int64_t lastBeat_ = 0;
  std::int64_t nextBeat_ = 0;
  std::int64_t lastAccent_ = 0;
  double period_ = 50;
  bool confident_ = false;
};

/// With hindsight.
std::vector<Beat> findBeats(const std::deque<SpectrumFrame>& frames);

}  // namespace spindrift
