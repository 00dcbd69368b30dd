#pragma once

#include <deque>
#include <optional>

#include "sound/tempo.hpp"

// Beat tracking by dynamic programming over accents (Ellis 2007; live, Stark and others 2009).
namespace spindrift {

/// Both members are in spectrum frames.
struct Beat {
  std::int64_t at = 0;
  double period = 0;
};

/// Predicts each beat from the sound before it.
class LiveBeatTracker {
 public:
  LiveBeatTracker();

  /// Returns the beat that falls on this frame, if there is one.
  std::optional<Beat> next(const SpectrumFrame& frame);

 private:
  void updateTempo();
  [[nodiscard]] int framesToNextBeat() const;

  Accent accent_;
  Periodicity periodicity_;
  Periodicity latest_{2};  ///< Its short memory shows sooner that a beat has ended.
  TempoPath path_;
  std::vector<float> scores_;  ///< For each recent frame, the best score of beats that end there.
  std::int64_t now_ = -1;
  std::int64_t lastBeat_ = 0;
  std::int64_t nextBeat_ = 0;
  std::int64_t lastAccent_ = 0;
  double period_ = 50;
  bool confident_ = false;
};

/// Tracks beats offline, using the whole song.
std::vector<Beat> findBeats(const std::deque<SpectrumFrame>& frames);

}  // namespace spindrift
