#pragma once

#include <cstdint>
#include <optional>

#include "scene/scene.hpp"

namespace spindrift {

/// How far a simulation has advanced, and for which ticks its trails are valid.
struct Playhead {
  bool started = false;  ///< If false, the particles are invalid.
  std::int64_t tick = 0;
  std::int64_t drawnFrom = 0;  ///< The trails hold every tick from this one to `tick`.
  bool previewed = false;      ///< A preview has overwritten the picture of `tick`.

  static Playhead before(std::int64_t first) { return {true, first - 1, first}; }
  [[nodiscard]] Playhead steppedTo(std::int64_t last) const { return {true, last, last + 1}; }
  [[nodiscard]] Playhead drawnTo(std::int64_t last) const { return {true, last, drawnFrom}; }
  [[nodiscard]] Playhead withoutTrails() const { return {started, tick, tick + 1}; }

  bool operator==(const Playhead&) const = default;
};

struct SeekGoal {
  std::int64_t tick = 0;
  std::int64_t replayFrom = 0;  ///< Earlier ticks have no effect on the goal.
  std::int64_t drawFrom = 0;    ///< Greater than `tick` if no picture is wanted.
};

SeekGoal goalForState(const Scene& scene, std::int64_t tick);
SeekGoal goalForPicture(const Scene& scene, std::int64_t tick);

/// One short slice of a seek.
struct SeekStep {
  enum class Work { none, step, draw };

  std::optional<std::int64_t> restartAt;
  bool clearsTrails = false;
  Work work = Work::none;
  std::int64_t last = 0;  ///< The tick on which the slice ends.

  bool operator==(const SeekStep&) const = default;
};

SeekStep nextStep(Playhead playhead, const SeekGoal& goal);

}  // namespace spindrift
