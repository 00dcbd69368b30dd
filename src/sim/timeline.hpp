#pragma once

#include <map>
#include <optional>

#include "sim/plan.hpp"

namespace spindrift {

std::int64_t tickAt(const Scene& scene, double seconds);
Moment momentOf(const Scene& scene, std::int64_t tick);

/// The result is negative if the scene is pre-warmed, or if a cross-fade closes its loop.
std::int64_t firstTickOf(const Scene& scene);
/// The prewarm, rounded to ticks. An emitter's `start` counts from this long before time 0.
double headStartOf(const Scene& scene);
/// The ticks from the first tick to the start of a layer's emission. A loop changes the first tick,
/// but not the time of the start.
std::int64_t startTickOf(const Scene& scene, const Layer& layer);
/// After this many ticks, no trace of an older picture is left in smooth trails.
std::int64_t trailTicksOf(const Scene& scene);
/// Flash's trails lose a fixed step per tick, so steady light can sustain an old picture for ever.
bool trailsForget(const Scene& scene);
/// The latest tick from which drawing gives the picture at `tick`.
std::int64_t drawStartFor(const Scene& scene, std::int64_t tick);
/// The latest tick from which a replay gives the exact state at `tick`.
std::int64_t replayStartFor(const Scene& scene, std::int64_t tick);

/// The plans of several ticks with more of these might not fit in a GPU's uniform block.
constexpr std::size_t mostPicturesInSeveralTicks = 3;
constexpr std::size_t mostForcesAndObstaclesInSeveralTicks = 20;

/// Whether sub-emitters, fields, formulas, moves, videos or many forces and obstacles prevent a
/// pass from taking several ticks at once.
bool goesTickByTick(const Scene& scene);

/// When a layer's last particle dies, in seconds, if that ever happens.
std::optional<double> lastDeathTimeOf(const Scene& scene, const Layer& layer);
/// When the last particle has gone and its trail has faded, in seconds, if that ever happens.
std::optional<double> endOf(const Scene& scene);

/// The pointer at each tick that the user controlled it. Other ticks follow the scene's script.
using PointerRecording = std::map<std::int64_t, Pointer>;

Pointer pointerAt(const Scene& scene, const PointerRecording* recording, std::int64_t tick);

/// The ticks in (from, last]. A user's pointer moves linearly from `pointerWas` across them.
struct TickSpan {
  const Scene& scene;
  std::int64_t from;
  std::int64_t last;
  std::optional<Pointer> pointer;
  std::optional<glm::dvec2> pointerWas;
  const PointerRecording* recording = nullptr;
  const DistanceFields* distances = nullptr;

  [[nodiscard]] Instant instantOf(std::int64_t tick) const;
  /// The previous instant. The pointer's jump between a recording and the script is not motion.
  [[nodiscard]] Instant instantBefore(std::int64_t tick) const;
};

}  // namespace spindrift
