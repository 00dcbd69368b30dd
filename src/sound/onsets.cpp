#include "sound/onsets.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

double Novelty::next(const SpectrumFrame& frame) {
  constexpr double peakDecay = 3.0 / decibelsPerStep / spectrumFrameRate;
  constexpr double noiseFloor = 255 - 92 / decibelsPerStep;
  const auto* const bands = frame.bands.data();
  loudest_ = std::max<double>(loudest_ - peakDecay,
                              *std::max_element(bands + bands_.first, bands + bands_.end));
  const double floor = std::max(loudest_ - depth_, noiseFloor);
  const auto& old = before_[0].bands;
  double rise = 0;
  for (int band = bands_.first; band < bands_.end; ++band) {
    const double held =
        std::max({old[std::max(band - 1, 0)], old[band], old[std::min(band + 1, bandCount - 1)]});
    rise += std::max(bands[band] - std::max(held, floor), 0.0);
  }
  before_ = {before_[1], frame};
  return rise * decibelsPerStep / (bands_.end - bands_.first);
}

// Fewer bands are noisier, so they get a larger margin, and only their strongest hits count.
OnsetDetector::OnsetDetector(Bands bands)
    : novelty_(bands, bands.end - bands.first == bandCount ? 52 : 18),
      gate_(bands),
      margin_(0.7 * std::sqrt(1.0 * bandCount / (bands.end - bands.first))) {}

bool OnsetDetector::next(const SpectrumFrame& frame) {
  const double novelty = novelty_.next(frame);
  gate_.next(frame);
  const bool open = gate_.openness() > 0;
  const bool hits = ++sinceHit_ >= leastApart && open && novelty > last_ &&
                    novelty > margin_ + recent_ + usual_ / 2;
  sinceHit_ = hits ? 0 : std::min(sinceHit_, leastApart);
  last_ = open ? novelty : 0;  // The gate may open just after the novelty's peak.
  recent_ += (novelty - recent_) * 0.15;
  usual_ += (novelty - usual_) * 0.01;
  return hits;
}

}  // namespace spindrift
