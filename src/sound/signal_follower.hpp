#pragma once

#include <optional>

#include "sound/onsets.hpp"
#include "sound/signal.hpp"

namespace spindrift {

struct AnalyzedFrame : SpectrumFrame {
  std::uint8_t beatPeriod = 0;  ///< In frames. It is 0 unless a beat falls on this frame.
  std::uint8_t energy = 0;      ///< What an EnergyMeter reads, in 255ths.
};

/// Computes one signal from consecutive frames.
class SignalFollower {
 public:
  SignalFollower(Signal signal, const Meter& meter);

  /// `index` counts frames from time 0.
  double next(const AnalyzedFrame& frame, std::int64_t index);
  /// Whether a hit or a beat fell on the last frame.
  [[nodiscard]] bool triggered() const { return triggered_; }

 private:
  double gain(const SpectrumFrame& frame, double amplitude);
  double level(const SpectrumFrame& frame);
  double bandLevel(const SpectrumFrame& frame);
  double beatsUpTo(const AnalyzedFrame& frame, std::int64_t index);

  Signal signal_;
  Meter meter_;
  Bands bands_;
  NoiseGate gate_;
  NoiseGate wholeGate_;
  std::optional<OnsetDetector> onsets_;
  double value_ = 0;
  bool triggered_ = false;
  bool rising_ = false;
  std::optional<std::int64_t> lastTrigger_;

  double smooth_ = 0;
  double usual_ = 0;
  double weight_ = 0;
  double loudest_ = 0;
  double peak_ = 0;

  double beats_ = -1;
  double shareOfBeat_ = 0;
  double beatsPerFrame_ = 0;
  std::optional<double> position_;
};

}  // namespace spindrift
