#pragma once

#include "measure/timing.hpp"

namespace spindrift {

/// Bisects for the largest particle count that meets a frame time. The caller runs the trials.
class CountSearch {
 public:
  CountSearch(double frameMilliseconds, std::int64_t mostCount);

  /// The count to try next, or nothing once the answer is known within 3%.
  [[nodiscard]] std::optional<std::int64_t> next() const { return next_; }
  void report(double milliseconds);
  /// 0 if even the smallest trial was too slow.
  [[nodiscard]] std::int64_t best() const { return fits_; }

 private:
  double budget_;
  std::int64_t fits_ = 0;
  std::int64_t fails_;
  bool failed_ = false;
  std::optional<std::int64_t> next_;
};

/// Runs a CountSearch in short slices. The simulation is left with the last trial's scene.
class CountFinder {
 public:
  struct Trial {
    std::int64_t count;
    FrameTimes times;
  };

  CountFinder(Simulation& simulation, Scene scene, double frameMilliseconds,
              FrameBenchmark::Rules rules);

  /// The count that is being tried, or nothing once the search is over.
  [[nodiscard]] std::optional<std::int64_t> trying() const { return search_.next(); }
  /// Runs one slice, and returns the trial if the slice completed one.
  std::optional<Trial> advance();

  [[nodiscard]] std::int64_t best() const { return search_.best(); }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] bool hasPicture() const { return benchmark_ && benchmark_->hasPicture(); }

 private:
  Simulation& simulation_;
  Scene scene_;
  FrameBenchmark::Rules rules_;
  CountSearch search_;
  std::optional<FrameBenchmark> benchmark_;
};

/// How many particles this much free memory holds, with some left for the rest of the machine.
std::int64_t particlesIn(std::uint64_t freeBytes, const Scene& scene);

/// The most shared particles that the simulation's backend has memory for.
std::int64_t mostParticles(const Simulation& simulation);

}  // namespace spindrift
