#include "sim/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/audio.hpp"
#include "scene/fields.hpp"
#include "scene/formulas.hpp"
#include "scene/moves.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/frames.hpp"
#include "sim/picture_obstacles.hpp"
#include "sim/schedule.hpp"

namespace spindrift {

namespace {

std::int64_t prewarmTicksOf(const Scene& scene) {
  return std::llround(scene.prewarm * real(scene.tickRate));
}

/// A child layer ends one life after its parent does, or earlier if its own emission stops.
std::optional<std::int64_t> lastDeathOf(const Scene& scene, const Layer& layer) {
  const std::vector<const Layer*> chain = parentChainOf(scene, layer);
  std::optional<std::int64_t> end;
  for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
    const Schedule schedule(scene, **link);
    const std::optional<std::int64_t> own = schedule.end();
    if (!end || !schedule.forgets()) {
      end = own;
      continue;
    }
    // An assembling child is released at a fixed time, however early it was born.
    const Layer& child = **link;
    const std::int64_t last = assembles(child)
                                  ? std::max(*end + tickAt(scene, peakOf(child.life)) + 1,
                                             startTickOf(scene, child) + schedule.memory())
                                  : *end + schedule.memory();
    end = std::min(last, own.value_or(last));
  }
  return end;
}

}  // namespace

std::int64_t tickAt(const Scene& scene, double seconds) {
  return FrameRate{scene.tickRate, 1}.frameAt(seconds);
}

Moment momentOf(const Scene& scene, std::int64_t tick) {
  const std::int64_t loop = loopTicksOf(scene);
  return {real(wrapTick(tick, loop)) / real(scene.tickRate), real(loop) / real(scene.tickRate),
          signalSourcesOf(scene)};
}

std::int64_t firstTickOf(const Scene& scene) {
  return loopTicksOf(scene) > 0 ? 0 : -std::max(prewarmTicksOf(scene), crossFadeTicksOf(scene));
}

double headStartOf(const Scene& scene) {
  return real(prewarmTicksOf(scene)) / real(scene.tickRate);
}

std::int64_t startTickOf(const Scene& scene, const Layer& layer) {
  const Emitter& emitter = layer.emitter;
  const std::int64_t start = std::llround(emitter.start * real(scene.tickRate));
  const std::int64_t onTimeline = start - prewarmTicksOf(scene);
  const bool isTimed =
      assembles(layer) || (emitter.emission == Emission::bursts && !awaitsEvents(emitter));
  // A steady flow looks the same at any point of a loop that repeats. And what has begun by time 0
  // fills the stretch before it, which a cross-fade needs.
  const bool keepsTime =
      isTimed ||
      (loopTicksOf(scene) > 0
           ? emitter.emission == Emission::once && !isChild(layer)
           : onTimeline > 0 || layer.release.order != kernel::releaseNone || emitter.duration > 0);
  return keepsTime ? onTimeline - firstTickOf(scene) : start;
}

std::int64_t trailTicksOf(const Scene& scene) {
  constexpr double fadesToForget = 3;
  return std::llround(std::ceil(peakOf(scene.trails.fade) * fadesToForget * real(scene.tickRate)));
}

bool trailsForget(const Scene& scene) {
  return scene.trails.arithmetic != Arithmetic::flash || trailTicksOf(scene) == 0;
}

std::int64_t drawStartFor(const Scene& scene, std::int64_t tick) {
  return (trailsForget(scene) && !hasMoves(scene) ? tick : std::min(tick, firstTickOf(scene))) -
         trailTicksOf(scene);
}

std::int64_t replayStartFor(const Scene& scene, std::int64_t tick) {
  if (hasFields(scene) || hasMoves(scene)) {
    return firstTickOf(scene);
  }
  std::int64_t memory = 0;
  for (const Layer& layer : scene.layers) {
    if (takesPart(layer) && !Schedule(scene, layer).forgets()) {
      return firstTickOf(scene);
    }
    std::int64_t lives = 0;
    for (const Layer* link : parentChainOf(scene, layer)) {
      lives += Schedule(scene, *link).memory();
    }
    memory = std::max(memory, lives);
  }
  return loopTicksOf(scene) > 0 ? tick - memory : std::max(tick - memory, firstTickOf(scene));
}

bool goesTickByTick(const Scene& scene) {
  return hasSubEmitters(scene) || hasFields(scene) || hasFormulas(scene) || hasMoves(scene) ||
         std::ranges::any_of(scene.layers, [&](const Layer& layer) {
           return emitsVideo(layer.emitter) ||
                  layer.forces.size() + layer.obstacles.size() >
                      mostForcesAndObstaclesInSeveralTicks ||
                  solidPicturesOf(scene, layer).size() > mostPicturesInSeveralTicks;
         });
}

std::optional<double> lastDeathTimeOf(const Scene& scene, const Layer& layer) {
  const std::optional<std::int64_t> tick = lastDeathOf(scene, layer);
  return tick ? std::optional(real(*tick + firstTickOf(scene)) / real(scene.tickRate))
              : std::nullopt;
}

std::optional<double> endOf(const Scene& scene) {
  std::optional<double> end;
  for (const Layer& layer : scene.layers) {
    if (takesPart(layer)) {
      const std::optional<double> own = lastDeathTimeOf(scene, layer);
      if (!own) {
        return std::nullopt;
      }
      end = std::max(end, own);
    }
  }
  return end ? std::optional(*end + peakOf(scene.trails.fade)) : end;
}

Pointer pointerAt(const Scene& scene, const PointerRecording* recording, std::int64_t tick) {
  return recording != nullptr && recording->contains(tick)
             ? recording->at(tick)
             : scriptedPointer(scene, momentOf(scene, tick));
}

Instant TickSpan::instantOf(std::int64_t tick) const {
  const Moment moment = momentOf(scene, tick);
  if (!pointer) {
    return {moment, pointerAt(scene, recording, tick)};
  }
  const glm::dvec2 start = pointerWas.value_or(pointer->at);
  const double share = real(tick - from) / real(last - from);
  return {moment,
          {tick == last ? pointer->at : start + (pointer->at - start) * share, pointer->pressed}};
}

Instant TickSpan::instantBefore(std::int64_t tick) const {
  Instant before = instantOf(tick - 1);
  if (!pointer && recording != nullptr &&
      recording->contains(tick) != recording->contains(tick - 1)) {
    before.pointer =
        recording->contains(tick) ? recording->at(tick) : scriptedPointer(scene, before.moment);
  }
  return before;
}

}  // namespace spindrift
