#pragma once

#include <array>

#include "sound/onsets.hpp"

namespace spindrift {

/// How strongly each frame speaks for a beat. It is about 1 for a usual stroke.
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

/// In frames.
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

  std::array<float, lags> recent_{};  ///< The latest first, less their mean.
  std::array<float, lags> products_{};
  double mean_ = 0;
  double last_ = 0;
  double seen_ = 0;
};

/// Viterbi's search for the likeliest run of tempos, one salience at a time.
class TempoPath {
 public:
  /// `inertia` is what a jump to any tempo costs.
  explicit TempoPath(float inertia) : inertia_(inertia) {}

  /// Returns each tempo's best forerunner.
  std::array<std::uint8_t, tempoCount> add(const Salience& salience);
  [[nodiscard]] int best() const;

 private:
  float inertia_;
  Salience scores_{};
};

}  // namespace spindrift
