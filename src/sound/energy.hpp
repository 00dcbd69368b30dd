#pragma once

#include <deque>
#include <optional>

#include "sound/spectrum.hpp"

namespace spindrift {

/// Measures how full the music is, from 0 to 1: how near its bass, its middle and its treble each
/// are to their loudest. It looks over more than a beat, so single strokes do not show.
class EnergyMeter {
 public:
  /// The loudness of each of the three ranges, in decibels.
  using Levels = std::array<double, 3>;

  /// The levels of a whole song's loudest parts.
  static Levels peaksOf(const std::deque<SpectrumFrame>& frames);

  /// Without `peaks`, it measures against the loudest of the last minutes.
  explicit EnergyMeter(const std::optional<Levels>& peaks = {});

  /// In 255ths.
  std::uint8_t next(const SpectrumFrame& frame);

 private:
  static constexpr int windowFrames = 140;

  Levels levelsAfter(const SpectrumFrame& frame);

  bool knowsPeaks_;
  Levels peaks_;
  std::array<std::array<float, windowFrames>, 3> powers_{};
  std::size_t next_ = 0;
  double energy_ = 0;
};

}  // namespace spindrift
