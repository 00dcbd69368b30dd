#pragma once

#include "sim/simulation.hpp"

namespace spindrift {

/// Trails that never forget have no lead-in of a known length. This plays their loop until one pass
/// ends as it began.
class LoopWarmUp {
 public:
  struct Seam {
    std::int64_t tick;
    bool closed;  ///< False if it gave up.
  };

  static bool isNeededBy(const Scene& scene) {
    return loopTicksOf(scene) > 0 && !trailsForget(scene);
  }

  explicit LoopWarmUp(Simulation& simulation) : simulation_(simulation) {}

  /// Does one short slice. In the end it returns the tick that should stand for time 0.
  std::optional<Seam> advance();

 private:
  Simulation& simulation_;
  std::int64_t passes_ = 0;
  Image start_;
};

}  // namespace spindrift
