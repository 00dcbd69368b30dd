#pragma once

#include <map>
#include <optional>

#include "sim/plan.hpp"

// Where a scene's ticks lie in time.
namespace spindrift {

/// The tick nearest to a time.
std::int64_t tickAt(const Scene& scene, double seconds);
Moment momentOf(const Scene& scene, std::int64_t tick);

/// Before 0 if the scene is pre-warmed, or its loop fades into what comes before its start.
std::int64_t firstTickOf(const Scene& scene);
/// The seconds before 0 at which that is. Emitters count their start from there.
double headStartOf(const Scene& scene);
/// Moves a layer that is emitted once, or a child that assembles, as far as it can go.
void delayOneShot(Layer& layer, double seconds);
/// After this many ticks, no trace of an older picture is left in smooth trails.
std::int64_t trailTicksOf(const Scene& scene);
/// Flash's trails lose a fixed step at each tick, so steady light can hold up an old picture for
/// ever.
bool trailsForget(const Scene& scene);
/// The latest tick from which drawing gives the picture at `tick`.
std::int64_t drawStartFor(const Scene& scene, std::int64_t tick);
/// The latest tick from which a replay gives the exact state at `tick`.
std::int64_t replayStartFor(const Scene& scene, std::int64_t tick);

/// Whether its layers need news of each other at every tick, and so cannot take several at once.
bool goesTickByTick(const Scene& scene);

/// When the last particle has gone and its trail has faded, in seconds, if that ever happens.
std::optional<double> endOf(const Scene& scene);

/// Where a hand held the pointer, by tick. At other ticks it follows the scene's script.
using PointerRecording = std::map<std::int64_t, Pointer>;

Pointer pointerAt(const Scene& scene, const PointerRecording* recording, std::int64_t tick);

/// The ticks after `from`, up to `last`, across which a held pointer glides to its place.
struct TickSpan {
  const Scene& scene;
  std::int64_t from;
  std::int64_t last;
  std::optional<Pointer> pointer;
  std::optional<glm::dvec2> pointerWas;
  const PointerRecording* recording = nullptr;

  [[nodiscard]] Instant instantOf(std::int64_t tick) const;
  /// The tick before, as this one sees it. A hand that comes or goes does not drag the pointer.
  [[nodiscard]] Instant instantBefore(std::int64_t tick) const;
};

}  // namespace spindrift
