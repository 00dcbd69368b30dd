#include "sound/spectrum.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace spindrift {

namespace {

constexpr int windowLength = 1024;
constexpr int hop = analysisRate / spectrumFrameRate;
constexpr int binCount = windowLength / 2;
constexpr double binHertz = 1.0 * analysisRate / windowLength;

/// Each band's first FFT bin. As in hearing, low bands have equal widths and higher ones widen.
const std::array<int, bandCount + 1>& bandEdges() {
  static const auto edges = [] {
    constexpr double knee = 9;
    std::array<int, bandCount + 1> bins{};
    for (int band = 0; band <= bandCount; ++band) {
      const double rise = std::pow((binCount - 1 + knee) / knee, 1.0 * band / bandCount);
      bins.at(band) = std::max(band + 1, static_cast<int>(std::lround(1 + knee * (rise - 1))));
    }
    return bins;
  }();
  return edges;
}

Loudness loudnessOfPower(double power) {
  const double steps = 255 + 10 * std::log10(power + 1e-20) / decibelsPerStep;
  return static_cast<Loudness>(std::lround(std::clamp(steps, 0.0, 255.0)));
}

}  // namespace

double amplitudeOf(Loudness loudness) {
  static const auto table = [] {
    std::array<double, 256> amplitudes{};
    for (int step = 1; step < 256; ++step) {
      amplitudes.at(step) = std::pow(10, (step - 255) * decibelsPerStep / 20);
    }
    return amplitudes;
  }();
  return table[loudness];
}

Bands bandsBetween(double lowHertz, double highHertz) {
  const auto below = [](double hertz) {
    int band = 0;
    while (band < bandCount &&
           (bandEdges()[band] + bandEdges()[band + 1] - 1) * binHertz / 2 < hertz) {
      ++band;
    }
    return band;
  };
  const int first = std::min(below(std::min(lowHertz, highHertz)), bandCount - 1);
  return {first, std::max(below(std::max(lowHertz, highHertz)), first + 1)};
}

double amplitudeIn(const SpectrumFrame& frame, Bands bands) {
  double power = 0;
  for (int band = bands.first; band < bands.end; ++band) {
    const double amplitude = amplitudeOf(frame.bands[band]);
    power += amplitude * amplitude;
  }
  return std::sqrt(power);
}

struct SpectrumAnalyzer::Transform {
  std::unique_ptr<kiss_fftr_state, void (*)(void*)> plan{
      kiss_fftr_alloc(windowLength, 0, nullptr, nullptr), std::free};
  std::array<float, windowLength> window{};
  std::array<float, windowLength> windowed{};
  std::array<kiss_fft_cpx, binCount + 1> bins{};
};

SpectrumAnalyzer::SpectrumAnalyzer()
    : transform_(std::make_unique<Transform>()), recent_(windowLength - hop) {
  // A Hann window, scaled so that a full-scale sine has a power of 1.
  const double gain = std::sqrt(32.0 / 3) / windowLength;
  for (int i = 0; i < windowLength; ++i) {
    const double sine = std::sin(std::numbers::pi * (i + 0.5) / windowLength);
    transform_->window.at(i) = static_cast<float>(sine * sine * gain);
  }
}

SpectrumAnalyzer::~SpectrumAnalyzer() = default;

std::vector<SpectrumFrame> SpectrumAnalyzer::take(std::span<const float> samples) {
  std::vector<SpectrumFrame> frames;
  for (const float sample : samples) {
    recent_.push_back(std::isfinite(sample) ? std::clamp(sample, -4.0F, 4.0F) : 0);
    if (recent_.size() == windowLength) {
      frames.push_back(measure());
      recent_.erase(recent_.begin(), recent_.begin() + hop);
    }
  }
  return frames;
}

SpectrumFrame SpectrumAnalyzer::measure() {
  Transform& transform = *transform_;
  std::transform(recent_.begin(), recent_.end(), transform.window.begin(),
                 transform.windowed.begin(), std::multiplies());
  kiss_fftr(transform.plan.get(), transform.windowed.data(), transform.bins.data());
  SpectrumFrame frame;
  for (int band = 0; band < bandCount; ++band) {
    double power = 0;
    for (int bin = bandEdges()[band]; bin < bandEdges()[band + 1]; ++bin) {
      const kiss_fft_cpx& value = transform.bins[bin];
      power += value.r * value.r + value.i * value.i;
    }
    frame.bands[band] = loudnessOfPower(power);
  }
  const auto [least, most] = std::minmax_element(recent_.end() - hop, recent_.end());
  frame.peak = loudnessOfPower(std::max(*least * *least, *most * *most));
  return frame;
}

}  // namespace spindrift
