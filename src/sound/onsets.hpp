#pragma once

#include "sound/spectrum.hpp"

namespace spindrift {

/// How much is new in each frame, in decibels a band: the rise past what the band and its
/// neighbours just held, which ignores vibrato (Böck and Widmer 2013).
class Novelty {
 public:
  /// Rises that stay `depth` decibels below the loudest band of late count for nothing, so the
  /// sound's own level does not matter.
  Novelty(Bands bands, double depth) : bands_(bands), depth_(depth / decibelsPerStep) {}

  double next(const SpectrumFrame& frame);

 private:
  Bands bands_;
  double depth_;
  double loudest_ = 0;
  std::array<SpectrumFrame, 2> before_{};
};

/// Finds the frames at which notes and strokes begin, from those so far.
class OnsetDetector {
 public:
  explicit OnsetDetector(Bands bands);

  bool next(const SpectrumFrame& frame);

 private:
  Novelty novelty_;
  double margin_;
  double recent_ = 0;
  double usual_ = 0;
  double last_ = 0;
  int sinceHit_ = 0;
};

}  // namespace spindrift
