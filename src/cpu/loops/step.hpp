#pragma once

#include "cpu/loops/layer.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {
namespace {

/// A run of particles that stays in a core's cache through every tick and the drawing. Several
/// short loops over a run are faster than one loop that does everything.
struct Run {
  static constexpr uint length = 4096;  // Enough for a tick's births to fill most of a bundle.

  Slots slots;
  alignas(64) float travels[dimensions * length];
  alignas(64) uint due[length + laneCount];  ///< Slots that are to be reborn.
  uint dueCount;
  alignas(64) float flows[length * flowColumns];

  float* travelAt(uint slot) { return travels + (slot - slots.first); }
  [[nodiscard]] Couplings flowsAt(uint slot) const {
    return flows + flowPlaceOf(slot - slots.first);
  }
};

/// The feature sets that the step loop is compiled for. Most layers need few features, and a loop
/// without the others keeps its particles in registers.
enum class MotionVariant { plain, coupled, child, whole };

inline MotionKey restrictedTo(MotionVariant variant, MotionKey key) {
  if (variant == MotionVariant::whole) {
    return key;
  }
  key.motion = moveFree;
  key.release = releaseNone;
  key.movesFirst = key.snaps = key.diesOfPlace = 0;
  key.needsHome = key.obstacleCount = key.pictureCount = 0;
  key.landing = releaseNone;
  key.hasChildren = key.passesColorOn = key.feelsCollisions = key.diesOfCollision = 0;
  key.hasParent = variant == MotionVariant::child;
  key.coupled = variant == MotionVariant::coupled;
  key.wraps = key.coupled != 0 ? key.wraps : 0;
  return key;
}

inline bool covers(MotionVariant variant, const MotionKey& key) {
  const MotionKey stripped = restrictedTo(variant, key);
  return std::memcmp(&key, &stripped, sizeof key) == 0;
}

[[gnu::flatten, gnu::noinline]] inline void writeEvents(const LayerJob& job, const Source& source,
                                                        const Dynamics& dynamics, uint first,
                                                        StepResult result) {
  uint* words = job.events + source.link.ownEvents +
                first / blockSlots * particleColumns * blockSlots + first % blockSlots;
  if (!anyLane((result.spawnEvents & source.link.reported) != 0U)) {
    return store(words + flagsColumn * blockSlots, Uint(0U));
  }
  const Row event = eventOf(styleOf(job), source, dynamics, Uint(counting(0)) + first, result);
  for (int column = 0; column < particleColumns; ++column) {
    store(words + column * blockSlots, event.words[column]);
  }
}

template <MotionVariant Variant>
[[gnu::flatten, gnu::noinline]] void moveRun(const LayerJob& plan, int t, Run& run) {
  const LayerJob job = plan;
  const Source source = sourceOf(job, t);
  Dynamics dynamics = dynamicsOf(job, t);
  dynamics.key = restrictedTo(Variant, dynamics.key);
  const Slots slots = run.slots;
  // Without drawing, nothing has prefetched this run, so it comes from main memory.
  const uint lead = job.key.drawing.method == drawNothing ? 3 * slotsAhead : slotsAhead;
  uint dueCount = 0;
  for (uint first = slots.first; first < slots.end; first += laneCount) {
    prefetchAhead<Cache::first>(job, first, lead);
    uint* words = wordsOf(job, first);
    dynamics.fields = run.flowsAt(first);
    StepResult result = stepSlot(source, dynamics, Uint(counting(0)) + first,
                                 loadParticle(job, words, job.now + t));
    if (dynamics.key.hasChildren != 0) {
      writeEvents(plan, sourceOf(plan, t), dynamicsOf(plan, t), first, result);
    }
    storeSurvivors(words, packParticle(result.survivor, job.now + t + 1));
    if (job.key.drawing.streaks != 0) {
      storeVector(run.travelAt(first), result.survivor.travel, Run::length);
    }
    for (std::uint64_t lanes = laneBits(result.reborn); lanes != 0; lanes &= lanes - 1) {
      run.due[dueCount++] = first + __builtin_ctzll(lanes);
    }
  }
  run.dueCount = dueCount;
}

/// Spawning is slow and its slots are scattered, so they are compacted into full bundles.
[[gnu::flatten, gnu::noinline]] inline void spawnRun(const LayerJob& job, int t, Run& run) {
  const Source source = sourceOf(job, t);
  const Dynamics dynamics = dynamicsOf(job, t);
  for (uint done = 0; done < run.dueCount; done += laneCount) {
    const uint* slots = run.due + done;
    const uint count = run.dueCount - done < laneCount ? run.dueCount - done : laneCount;
    alignas(64) uint words[(particleColumns + mostExtras) * blockSlots]{};
    for (uint i = 0; i < count; ++i) {
      words[keyColumn * blockSlots + i] = wordsOf(job, slots[i])[keyColumn * blockSlots];
    }
    Uint slot = select(Uint(counting(0)) < count, load(slots), Uint(0U));
    const Particle born = nextParticle(source, dynamics, slot, loadRow(words).words[keyColumn]);
    Row children = packParticle(born, job.now + t + 1);
    store(words + tintColumn * blockSlots, born.tint);
    store(words + flightColumn * blockSlots, born.flight);
    for (int column = 0; column < particleColumns; ++column) {
      store(words + column * blockSlots, children.words[column]);
    }
    for (uint i = 0; i < count; ++i) {
      uint* to = wordsOf(job, slots[i]);
      for (int column = 0; column < job.columns; ++column) {
        to[column * blockSlots] = words[column * blockSlots + i];
      }
      for (int axis = 0; axis < dimensions && job.key.drawing.streaks != 0; ++axis) {
        run.travelAt(slots[i])[axis * Run::length] = 0;
      }
    }
  }
}

/// Steps each run through the job's ticks, and then calls use(run).
template <class Use>
void forEachRun(const LayerJob& job, Slots slots, Use use) {
  using enum MotionVariant;
  const auto move = covers(plain, job.key.motion)     ? moveRun<plain>
                    : covers(coupled, job.key.motion) ? moveRun<coupled>
                    : covers(child, job.key.motion)   ? moveRun<child>
                                                      : moveRun<whole>;
  const bool moves = !job.previews || looksAhead(job.key.drawing, job.drawing->raster.between);
  Run run;
  for (uint first = slots.first; first < slots.end; first += Run::length) {
    run.slots = {first, slots.end - first < Run::length ? slots.end : first + Run::length};
    if (moves && isMovedByFields(job)) {
      findFlows(job, run.slots, run.flows);
    }
    if (moves && job.formulaCount > 0) {
      SPINDRIFT_SPACE::applyFormulas(job, run.slots, run.flows);
    }
    for (int t = 0; t < job.tickCount && !job.previews; ++t) {
      move(job, t, run);
      spawnRun(job, t, run);
    }
    use(run);
  }
}

}  // namespace
}  // namespace spindrift::cpu::SPINDRIFT_ISA
