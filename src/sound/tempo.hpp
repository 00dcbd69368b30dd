#pragma once

#include <array>

#include "sound/onsets.hpp"

namespace spindrift {

/// The root mean square of about the last five seconds.
class RunningRms {
 public:
  /// `floor` is added to the mean square, so that dividing by the result does not amplify noise.
  explicit RunningRms(double floor = 1) : floor_(floor) {}

  double next(double value);

 private:
  double floor_;
  double power_ = 0;
  double weight_ = 0;
};

/// Measures how strongly each frame suggests a beat. A typical drum hit gives about 1.
class Accent {
 public:
  Accent();

  double next(const SpectrumFrame& frame);
  /// Whether the last accent was too strong to come from steady noise.
  [[nodiscard]] bool isClear() const { return clear_; }

 private:
  struct Range {
    Novelty novelty;
    double weight;
    RunningRms rms{};
  };

  std::array<Range, 3> ranges_;
  RunningRms rms_{0.3};
  NoiseGate gate_;
  bool clear_ = false;
};

constexpr int tempoCount = 96;
/// How well the sound repeats at each tempo, from 55 to 210 beats a minute.
using Salience = std::array<float, tempoCount>;

/// The beat period of a tempo index, in frames.
double periodOfTempo(int tempo);

/// Whether a salience is too high for chance.
bool isConfident(double salience);

/// The autocorrelation of the last seconds' accents.
class Periodicity {
 public:
  explicit Periodicity(float memorySeconds = 6)
      : kept_(1 - 1 / (memorySeconds * spectrumFrameRate)) {}

  void add(double accent);
  /// Treats what has been heard so far as having no beat.
  void forget();
  [[nodiscard]] Salience salience() const;

 private:
  static constexpr int lags = 448;

  float kept_;
  std::array<float, lags> recent_{};  ///< Accents minus their mean, newest first.
  std::array<float, lags> products_{};
  double mean_ = 0;
  double last_ = 0;
  double seen_ = 0;
};

/// An incremental Viterbi search for the likeliest sequence of tempos.
class TempoPath {
 public:
  /// `inertia` is the cost of a jump to a tempo that is not adjacent.
  explicit TempoPath(float inertia) : inertia_(inertia) {}

  /// Returns each tempo's best predecessor.
  std::array<std::uint8_t, tempoCount> add(const Salience& salience);
  [[nodiscard]] int best() const;

 private:
  float inertia_;
  Salience scores_{};
};

}  // namespace spindrift
