#pragma once

#include "cpu/loops/layer.hpp"

// The loops that move particles.
namespace spindrift::cpu::SPINDRIFT_ISA {
namespace {

/// A slot's word in the first column. The others follow blockSlots apart.
inline uint* wordsOf(const LayerJob& job, uint slot) {
  return job.words + std::size_t{slot / blockSlots} * job.columns * blockSlots + slot % blockSlots;
}

inline Row loadRow(const uint* words) {
  Row row;
#pragma GCC unroll 8
  for (int column = 0; column < particleColumns; ++column) {
    row.words[column] = load(words + column * blockSlots);
  }
  return row;
}

/// Only a birth changes a key, and steady columns' cache lines stay clean.
inline void storeSurvivors(uint* words, const Row& row) {
#pragma GCC unroll 8
  for (int column = 0; column < firstSteadyColumn; ++column) {
    store(words + column * blockSlots, row.words[column]);
  }
  uint* clocks = words + clockColumn * blockSlots;
  if (anyLane(row.words[clockColumn] != load(clocks))) {
    store(clocks, row.words[clockColumn]);
  }
}

enum class Cache { second = 2, first = 3 };

/// Far enough for a line to arrive from the second cache.
constexpr uint slotsAhead = 64;

/// Asks for as much of a pool as one bundle takes, this many slots ahead.
template <Cache Into>
void prefetchAhead(const LayerJob& job, uint slot, uint distance) {
  constexpr int lineWords = 64 / sizeof(uint);
  const uint* ahead = job.words + (std::size_t{slot} + distance) * job.columns;
#pragma GCC unroll 12
  for (int word = 0; word < particleColumns * laneCount; word += lineWords) {
    __builtin_prefetch(ahead + word, 0, static_cast<int>(Into));
  }
}

/// Particles that stay in a core's own cache while tick after tick, and then the drawing, pass over
/// them. Short loops keep the processor busier than one that does everything.
struct Run {
  static constexpr uint length = 4096;  // Enough for a tick's births to fill most of a bundle.

  Slots slots;
  alignas(64) float travelX[length];
  alignas(64) float travelY[length];
  alignas(64) uint due[length + laneCount];  ///< Slots that are to be reborn.
  uint dueCount;
};

/// The form without the rarer ways of moving. Most layers lose nothing by this, and a loop that is
/// compiled for it keeps its particles in registers.
inline MotionForm plain(MotionForm form) {
  form.motion = moveFree;
  form.release = releaseNone;
  form.movesFirst = form.snaps = form.wraps = form.diesOfPlace = 0;
  form.needsHome = form.obstacleCount = 0;
  return form;
}

inline bool isPlain(const MotionForm& form) {
  const MotionForm stripped = plain(form);
  return std::memcmp(&form, &stripped, sizeof form) == 0;
}

template <bool Plain>
[[gnu::flatten, gnu::noinline]] void moveRun(const LayerJob& plan, int t, Run& run) {
  const LayerJob job = plan;
  const Source source = sourceOf(job, t);
  Dynamics dynamics = dynamicsOf(job, t);
  dynamics.form = Plain ? plain(dynamics.form) : dynamics.form;
  const Slots slots = run.slots;
  // With no drawing to fetch it, a run comes all the way from memory.
  const uint lead = job.form.method == drawNothing ? 3 * slotsAhead : slotsAhead;
  uint dueCount = 0;
  for (uint first = slots.first; first < slots.end; first += laneCount) {
    prefetchAhead<Cache::first>(job, first, lead);
    uint* words = wordsOf(job, first);
    const Fate fate = fateOf(source, dynamics, Uint(counting(0)) + first,
                             unpackParticle(loadRow(words), job.now + t));
    storeSurvivors(words, packParticle(fate.survivor, job.now + t + 1));
    if (job.form.streaks != 0) {
      store(run.travelX + (first - slots.first), fate.survivor.travel.x);
      store(run.travelY + (first - slots.first), fate.survivor.travel.y);
    }
    for (std::uint64_t lanes = laneBits(fate.reborn); lanes != 0; lanes &= lanes - 1) {
      run.due[dueCount++] = first + __builtin_ctzll(lanes);
    }
  }
  run.dueCount = dueCount;
}

/// Births are long and scattered, so they are gathered into full bundles.
[[gnu::flatten, gnu::noinline]] inline void spawnRun(const LayerJob& job, int t, Run& run) {
  const Source source = sourceOf(job, t);
  const Dynamics dynamics = dynamicsOf(job, t);
  for (uint done = 0; done < run.dueCount; done += laneCount) {
    const uint* slots = run.due + done;
    const uint count = run.dueCount - done < laneCount ? run.dueCount - done : laneCount;
    alignas(64) uint words[particleColumns * blockSlots]{};
    for (uint i = 0; i < count; ++i) {
      words[keyColumn * blockSlots + i] = wordsOf(job, slots[i])[keyColumn * blockSlots];
    }
    const Uint slot = select(Uint(counting(0)) < count, load(slots), Uint(0U));
    const Row children = packParticle(
        successor(source, dynamics, slot, loadRow(words).words[keyColumn]), job.now + t + 1);
    for (int column = 0; column < particleColumns; ++column) {
      store(words + column * blockSlots, children.words[column]);
    }
    for (uint i = 0; i < count; ++i) {
      uint* to = wordsOf(job, slots[i]);
      for (int column = 0; column < particleColumns; ++column) {
        to[column * blockSlots] = words[column * blockSlots + i];
      }
      if (job.form.streaks != 0) {
        run.travelX[slots[i] - run.slots.first] = run.travelY[slots[i] - run.slots.first] = 0;
      }
    }
  }
}

/// Takes each run through the job's ticks, and then calls use(run).
template <class Use>
void forEachRun(const LayerJob& job, Slots slots, Use use) {
  Run run;
  for (uint first = slots.first; first < slots.end; first += Run::length) {
    run.slots = {first, slots.end - first < Run::length ? slots.end : first + Run::length};
    for (int t = 0; t < job.tickCount && !job.previews; ++t) {
      (isPlain(job.form) ? moveRun<true> : moveRun<false>)(job, t, run);
      spawnRun(job, t, run);
    }
    use(run);
  }
}

}  // namespace
}  // namespace spindrift::cpu::SPINDRIFT_ISA
