#pragma once

#include "sound/noise_gate.hpp"

namespace spindrift {

/// Spectral flux, in decibels per band. Each band's rise is measured from the earlier maximum of
/// that band and its neighbours, which suppresses vibrato (Böck and Widmer 2013).
class Novelty {
 public:
  /// Levels more than `depth` decibels below the recent peak are ignored, so the result does not
  /// depend on the overall volume.
  Novelty(Bands bands, double depth) : bands_(bands), depth_(depth / decibelsPerStep) {}

  double next(const SpectrumFrame& frame);

 private:
  Bands bands_;
  double depth_;
  double loudest_ = 0;
  std::array<SpectrumFrame, 2> before_{};
};

/// Detects the frames at which notes and drum hits begin, without looking ahead.
class OnsetDetector {
 public:
  explicit OnsetDetector(Bands bands);

  bool next(const SpectrumFrame& frame);

 private:
  static constexpr int leastApart = 5;  ///< In frames.

  Novelty novelty_;
  NoiseGate gate_;
  double margin_;
  double recent_ = 0;
  double usual_ = 0;
  double last_ = 0;
  int sinceHit_ = leastApart;
};

}  // namespace spindrift
