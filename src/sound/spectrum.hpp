#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace spindrift {

/// All sound is analysed in mono at this many samples a second.
constexpr int analysisRate = 24'000;
constexpr int spectrumFrameRate = 100;
constexpr int bandCount = 48;

/// An amplitude in steps of 0.4 dB, with full scale at 255. 0 is silence.
using Loudness = std::uint8_t;
constexpr double decibelsPerStep = 0.4;

double amplitudeOf(Loudness loudness);

/// A hundredth of a second of sound.
struct SpectrumFrame {
  std::array<Loudness, bandCount> bands{};
  Loudness peak = 0;
};

/// A run of bands, up to but without `end`.
struct Bands {
  int first = 0;
  int end = bandCount;
};

/// The bands that lie between two frequencies, and at least one.
Bands bandsBetween(double lowHertz, double highHertz);
double amplitudeIn(const SpectrumFrame& frame, Bands bands);

/// Cuts samples into frames. Each is made of what has sounded up to its end.
class SpectrumAnalyzer {
 public:
  SpectrumAnalyzer();
  ~SpectrumAnalyzer();

  /// Returns the frames that these samples complete.
  std::vector<SpectrumFrame> take(std::span<const float> samples);

 private:
  struct Transform;

  SpectrumFrame measure();

  std::unique_ptr<Transform> transform_;
  std::vector<float> recent_;
};

}  // namespace spindrift
