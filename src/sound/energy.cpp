#include "sound/energy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace spindrift {

namespace {

constexpr double silence = -90;
/// A range this far below its peak adds nothing.
constexpr double spanDecibels = 18;
constexpr EnergyMeter::Levels weights{0.45, 0.25, 0.3};
/// A range's peak is taken to be at most this far below the loudest range's. So music that has had
/// no bass or treble yet does not count as full.
constexpr EnergyMeter::Levels mostBelowLoudest{8, 12, 30};

}  // namespace

EnergyMeter::EnergyMeter(const std::optional<Levels>& peaks)
    : knowsPeaks_(peaks.has_value()), peaks_(peaks.value_or(Levels{silence, silence, silence})) {}

EnergyMeter::Levels EnergyMeter::peaksOf(const std::deque<SpectrumFrame>& frames) {
  EnergyMeter meter;
  std::array<std::vector<float>, 3> seen;
  for (const SpectrumFrame& frame : frames) {
    const Levels levels = meter.levelsAfter(frame);
    for (std::size_t range = 0; range < levels.size(); ++range) {
      seen[range].push_back(static_cast<float>(levels[range]));
    }
  }
  Levels peaks{};
  std::ranges::transform(seen, peaks.begin(), [](std::vector<float>& levels) {
    const auto high = levels.begin() + std::ssize(levels) * 9 / 10;
    std::ranges::nth_element(levels, high);
    return *high;
  });
  return peaks;
}

/// Half of a level is the window's peak, which answers a drop at once. The other half is its mean,
/// which rises as a roll gets faster.
EnergyMeter::Levels EnergyMeter::levelsAfter(const SpectrumFrame& frame) {
  static const std::array ranges{bandsBetween(0, 150), bandsBetween(150, 4000),
                                 bandsBetween(4000, analysisRate)};
  Levels levels{};
  for (std::size_t range = 0; range < levels.size(); ++range) {
    auto& powers = powers_[range];
    powers[next_] = static_cast<float>(std::pow(amplitudeIn(frame, ranges[range]), 2));
    const double mean = std::reduce(powers.begin(), powers.end()) / windowFrames;
    levels[range] = std::max(5 * std::log10(mean * std::ranges::max(powers) + 1e-30), silence);
  }
  next_ = (next_ + 1) % windowFrames;
  return levels;
}

std::uint8_t EnergyMeter::next(const SpectrumFrame& frame) {
  constexpr double forgottenEachFrame = 3.0 / 60 / spectrumFrameRate;  // 3 dB a minute.
  const Levels levels = levelsAfter(frame);
  for (std::size_t range = 0; range < levels.size() && !knowsPeaks_; ++range) {
    peaks_[range] = std::max(peaks_[range] - forgottenEachFrame, levels[range]);
  }
  const double loudest = std::max(std::ranges::max(peaks_), silence + 2 * spanDecibels);
  double energy = 0;
  for (std::size_t range = 0; range < levels.size(); ++range) {
    const double peak = std::max(peaks_[range], loudest - mostBelowLoudest[range]);
    const double above = levels[range] > silence ? 1 + (levels[range] - peak) / spanDecibels : 0;
    energy += weights[range] * std::clamp(above, 0.0, 1.0);
  }
  const double seconds = energy > energy_ ? 0.08 : 0.4;
  energy_ += (energy - energy_) / (seconds * spectrumFrameRate);
  return static_cast<std::uint8_t>(std::lround(energy_ * 255));
}

}  // namespace spindrift
