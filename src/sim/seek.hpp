#pragma once

#include <cstdint>
#include <optional>

#include "scene/scene.hpp"

// Seeking, as plain values: where a simulation stands, where it should, and the next step there.
namespace spindrift {

/// How far a simulation has come, and how much of its picture is true to that.
struct Playhead {
  bool started = false;  ///< If not, its particles mean nothing.
  std::int64_t tick = 0;
  std::int64_t drawnFrom = 0;  ///< The trails hold every tick from this one to `tick`.
  bool previewed = false;      ///< The tick's own picture has been drawn over.

  static Playhead before(std::int64_t first) { return {true, first - 1, first}; }
  [[nodiscard]] Playhead steppedTo(std::int64_t last) const { return {true, last, last + 1}; }
  [[nodiscard]] Playhead drawnTo(std::int64_t last) const { return {true, last, drawnFrom}; }
  [[nodiscard]] Playhead withoutTrails() const { return {started, tick, tick + 1}; }

  bool operator==(const Playhead&) const = default;
};

struct SeekGoal {
  std::int64_t tick = 0;
  std::int64_t replayFrom = 0;  ///< Nothing before this bears on the goal.
  std::int64_t drawFrom = 0;    ///< Past `tick` if no picture is wanted.
};

SeekGoal goalForState(const Scene& scene, std::int64_t tick);
SeekGoal goalForPicture(const Scene& scene, std::int64_t tick);

/// One short slice of a seek.
struct SeekStep {
  enum class Work { none, step, draw };

  std::optional<std::int64_t> restartAt;
  bool clearsTrails = false;
  Work work = Work::none;
  std::int64_t last = 0;  ///< The tick that it ends on.

  bool operator==(const SeekStep&) const = default;
};

SeekStep nextStep(Playhead playhead, const SeekGoal& goal);

}  // namespace spindrift
