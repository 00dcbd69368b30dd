#pragma once

#include <vector>

#include "sim/simulation.hpp"

namespace spindrift {

/// The times of whole frames, each from the step until the device has finished the picture.
class FrameTimes {
 public:
  /// Advances the simulation by one tick, and records that frame's time.
  void measure(Simulation& simulation);
  void add(const FrameTimes& more);

  [[nodiscard]] std::size_t count() const { return frames_.size(); }
  [[nodiscard]] double totalSeconds() const;
  /// In milliseconds; 0.5 is the median.
  [[nodiscard]] double quantile(double share) const;
  [[nodiscard]] PassTimes meanPasses() const;
  /// Those of the last frame.
  [[nodiscard]] const WorkCounts& counts() const { return counts_; }

 private:
  std::vector<double> frames_;
  PassTimes passes_{};
  WorkCounts counts_;
};

/// The median time of the next few ticks with nothing drawn, by the device's own clock.
double stepMilliseconds(Simulation& simulation);

/// Times a scene from a fresh start, in short slices.
class FrameBenchmark {
 public:
  struct Rules {
    std::int64_t startTick = 0;  ///< A tick by which the scene's layers are full.
    std::size_t fewestFrames = 5;
    double fewestSeconds = 0;
  };

  FrameBenchmark(Simulation& simulation, Rules rules) : simulation_(simulation), rules_(rules) {
    simulation.restart();
  }

  /// Does one slice, and returns whether more is left.
  bool advance();
  const FrameTimes& finish();

  [[nodiscard]] const FrameTimes& times() const { return times_; }
  /// Whether the simulation has a finished picture of this run.
  [[nodiscard]] bool hasPicture() const { return warmUp_.count() > 0; }

 private:
  Simulation& simulation_;
  Rules rules_;
  FrameTimes warmUp_;
  FrameTimes times_;
};

}  // namespace spindrift
