#pragma once

#include <array>

#include "sound/onsets.hpp"

namespace spindrift {

/// Measures how strongly each frame suggests a beat. A typical drum hit gives about 1.
class Accent {
 public:
  Accent();

  double next(const SpectrumFrame& frame);

 private:
  std::array<Novelty, 3> ranges_;
  double power_ = 0;
  double weight_ = 0;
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
  void add(double accent);
  [[nodiscard]] Salience salience() const;

 private:
  static constexpr int lags = 448;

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
