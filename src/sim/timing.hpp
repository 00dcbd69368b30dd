#pragma once

#include <optional>
#include <vector>

#include "sim/simulation.hpp"

namespace spindrift {

/// Whole frames, each timed from the step to the finished picture with the device's work done.
class FrameTimes {
 public:
  /// Runs and times one more frame of one tick.
  void measure(Simulation& simulation);
  void add(const FrameTimes& more);

  [[nodiscard]] std::size_t count() const { return frames_.size(); }
  [[nodiscard]] double totalSeconds() const;
  /// In milliseconds; 0.5 is the median.
  [[nodiscard]] double quantile(double share) const;
  [[nodiscard]] StageTimes meanStages() const;

 private:
  std::vector<double> frames_;
  StageTimes stages_{};
};

/// Finds the most particles whose frames fit a time, from trials that the caller runs.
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

/// The most shared particles that the simulation's backend has memory for.
std::int64_t mostParticles(const Simulation& simulation);

}  // namespace spindrift
