#include "sound/spectrum.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace spindrift {

namespace {

constexpr int windowLength = 1024;
constexpr int hop = analysisRate / spectrumFrameRate;
constexpr int binCount = windowLength / 2;
constexpr double binHertz = 1.0 * analysisRate / windowLength;
/// Scales the Hann window so that a full-scale sine has a power of 1.
const double windowGain = std::sqrt(32.0 / 3) / windowLength;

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

int binsIn(int band) { return bandEdges().at(band + 1) - bandEdges().at(band); }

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

  /// Fills `bins` as if the samples had no constant offset, and returns that offset.
  float run(const std::vector<float>& samples) {
    std::transform(samples.begin(), samples.end(), window.begin(), windowed.begin(),
                   std::multiplies());
    kiss_fftr(plan.get(), windowed.data(), bins.data());
    // Under a Hann window, a constant reaches only bins 0 and 1, and the second with half the size.
    constexpr auto halfSample = static_cast<float>(std::numbers::pi / windowLength);
    bins[1].r += bins[0].r / 2 * (1 - halfSample * halfSample / 2);
    bins[1].i += bins[0].r / 2 * halfSample;
    return bins[0].r / static_cast<float>(windowGain * windowLength / 2);
  }
};

SpectrumAnalyzer::SpectrumAnalyzer(int channels)
    : transform_(std::make_unique<Transform>()),
      windows_(channels, std::vector<float>(windowLength)),
      filled_(windowLength - hop) {
  for (int i = 0; i < windowLength; ++i) {
    const double sine = std::sin(std::numbers::pi * (i + 0.5) / windowLength);
    transform_->window.at(i) = static_cast<float>(sine * sine * windowGain);
  }
}

SpectrumAnalyzer::~SpectrumAnalyzer() = default;

std::vector<SpectrumFrame> SpectrumAnalyzer::take(std::span<const float> samples) {
  std::vector<SpectrumFrame> frames;
  for (const float sample : samples) {
    windows_[channel_][filled_] = std::isfinite(sample) ? std::clamp(sample, -4.0F, 4.0F) : 0;
    if (++channel_ == windows_.size()) {
      channel_ = 0;
      if (++filled_ == windowLength) {
        frames.push_back(measure());
        filled_ -= hop;
      }
    }
  }
  return frames;
}

SpectrumFrame SpectrumAnalyzer::measure() {
  const std::array<int, bandCount + 1>& edges = bandEdges();
  std::array<double, bandCount> powers{};
  float peak = 0;
  for (std::vector<float>& samples : windows_) {
    const auto newest = samples.end() - hop;
    if (!started_) {
      // Zeros before the start would make an offset look like a step.
      std::fill(samples.begin(), newest, std::accumulate(newest, samples.end(), 0.0F) / hop);
    }
    const float offset = transform_->run(samples);
    for (int band = 0; band < bandCount; ++band) {
      float power = 0;
      for (int bin = edges[band]; bin < edges[band + 1]; ++bin) {
        const kiss_fft_cpx& value = transform_->bins[bin];
        power += value.r * value.r + value.i * value.i;
      }
      powers[band] += power;
    }
    peak = std::accumulate(newest, samples.end(), peak, [offset](float most, float sample) {
      return std::max(most, std::abs(sample - offset));
    });
    std::shift_left(samples.begin(), samples.end(), hop);
  }
  started_ = true;
  SpectrumFrame frame{.peak = loudnessOfPower(peak * peak)};
  std::ranges::transform(powers, frame.bands.begin(), [&](double power) {
    return loudnessOfPower(power / static_cast<double>(windows_.size()));
  });
  return frame;
}

}  // namespace spindrift
