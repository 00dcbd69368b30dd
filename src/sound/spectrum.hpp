#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace spindrift {

/// All sound is analysed at this many samples a second.
constexpr int analysisRate = 24'000;
constexpr int spectrumFrameRate = 100;
constexpr int bandCount = 48;

/// An amplitude in steps of 0.4 dB, with full scale at 255. 0 is silence.
using Loudness = std::uint8_t;
constexpr double decibelsPerStep = 0.4;

double amplitudeOf(Loudness loudness);

/// The spectrum of 10 ms of sound.
struct SpectrumFrame {
  std::array<Loudness, bandCount> bands{};
  Loudness peak = 0;
};

/// A range of bands that excludes `end`.
struct Bands {
  int first = 0;
  int end = bandCount;
};

/// The bands between two frequencies. The range is never empty.
Bands bandsBetween(double lowHertz, double highHertz);
/// How many of the FFT's bins a band sums.
int binsIn(int band);
double amplitudeIn(const SpectrumFrame& frame, Bands bands);

/// Turns samples into spectrum frames. A frame depends only on the samples up to its end.
/// It holds the channels' mean power, because their sum would cancel a channel that is inverted.
class SpectrumAnalyzer {
 public:
  explicit SpectrumAnalyzer(int channels);
  ~SpectrumAnalyzer();

  /// Returns the frames that these interleaved samples complete.
  std::vector<SpectrumFrame> take(std::span<const float> samples);

 private:
  struct Transform;

  SpectrumFrame measure();

  std::unique_ptr<Transform> transform_;
  std::vector<std::vector<float>> windows_;  ///< Each channel's latest samples.
  std::size_t channel_ = 0;                  ///< Where the next sample goes.
  int filled_;
  bool started_ = false;
};

}  // namespace spindrift
