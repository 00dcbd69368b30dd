#include "sound/noise_gate.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

namespace {

constexpr int gateHold = 3 * spectrumFrameRate;
constexpr int gateRelease = spectrumFrameRate;

/// How far noise can take each band above its mean. A band of fewer bins varies more.
const std::array<float, bandCount>& noiseMargins() {
  static const auto margins = [] {
    std::array<float, bandCount> steps{};
    for (int band = 0; band < bandCount; ++band) {
      steps.at(band) = static_cast<float>((4 + 7 / std::sqrt(binsIn(band))) / decibelsPerStep);
    }
    return steps;
  }();
  return margins;
}

}  // namespace

bool NoiseGate::next(const SpectrumFrame& frame) {
  // The first frames rise only because the analyzer's window is filling.
  constexpr int filling = 4;
  seen_ = std::min(seen_ + 1, filling + spectrumFrameRate);
  const float meanShare = 1.0F / static_cast<float>(std::max(seen_ - filling, 1));
  const float levelShare = std::max(meanShare, 0.25F);
  const std::array<float, bandCount>& margins = noiseMargins();
  // A loud start is a rise from the silence before it.
  constexpr int start = 10;
  bool rises = seen_ <= start && amplitudeIn(frame, bands_) > loudestNoise;
  for (int band = bands_.first; band < bands_.end; ++band) {
    // Adding 1 keeps silence from decaying into denormals, which are slow.
    const auto loudness = static_cast<float>(frame.bands[band] + 1);
    level_[band] += (loudness - level_[band]) * levelShare;
    mean_[band] += (loudness - mean_[band]) * meanShare;
    if (level_[band] > mean_[band] + margins[band]) {
      rises = true;
      // Otherwise a loud noise that sets in would count as rising for seconds.
      mean_[band] = level_[band] - margins[band];
    }
  }
  framesOpen_ = rises ? gateHold + gateRelease : std::max(framesOpen_ - 1, 0);
  return rises;
}

double NoiseGate::openness() const { return std::min(1.0 * framesOpen_ / gateRelease, 1.0); }

}  // namespace spindrift
