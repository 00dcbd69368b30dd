#pragma once

#include "sound/spectrum.hpp"

namespace spindrift {

/// Steady sound below this amplitude, which is -40 dB, is noise. Above it, it may be a held note.
constexpr double loudestNoise = 0.01;

/// Tells music from hiss, hum and room noise, at any volume. In music some band soon rises well
/// above its own recent mean, and in steady noise none does.
class NoiseGate {
 public:
  explicit NoiseGate(Bands bands = {}) : bands_(bands) {}

  /// Returns whether a band is further above its mean than noise would take it.
  bool next(const SpectrumFrame& frame);
  /// 1 for some seconds after the last rise, and then fading to 0.
  [[nodiscard]] double openness() const;

 private:
  Bands bands_;
  std::array<float, bandCount> level_{};  ///< Both are averages of Loudness.
  std::array<float, bandCount> mean_{};
  int seen_ = 0;
  int framesOpen_ = 0;
};

}  // namespace spindrift
