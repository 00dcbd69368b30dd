#pragma once

#include <optional>

#include "sim/plan.hpp"

// Where a scene's ticks lie in time.
namespace spindrift {

/// The tick nearest to a time.
std::int64_t tickAt(const Scene& scene, double seconds);
Moment momentOf(const Scene& scene, std::int64_t tick);

/// Before 0 if the scene is pre-warmed.
std::int64_t firstTickOf(const Scene& scene);
/// After this many ticks, no trace of an older picture is left.
std::int64_t trailTicksOf(const Scene& scene);
/// The latest tick from which a replay gives the exact state at `tick`.
std::int64_t replayStartFor(const Scene& scene, std::int64_t tick);

bool takesPart(const Layer& layer);

/// The ticks after `from`, up to `last`, across which a held pointer glides to its place.
struct Stretch {
  const Scene& scene;
  std::int64_t from;
  std::int64_t last;
  std::optional<Pointer> pointer;
  std::optional<glm::dvec2> pointerWas;

  [[nodiscard]] Instant instantOf(std::int64_t tick) const;
};

}  // namespace spindrift
