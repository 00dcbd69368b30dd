#pragma once

#include "cpu/loops/math.hpp"

// Loads and stores bundles of particles.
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

inline Particle loadParticle(const LayerJob& job, const uint* words, uint now) {
  Particle p = unpackParticle(loadRow(words), now);
  if (job.columns > tintColumn) {
    p.tint = load(words + tintColumn * blockSlots);
    p.flight = job.columns > flightColumn ? load(words + flightColumn * blockSlots) : p.flight;
  }
  return p;
}

/// Skips the key, which only a birth changes, and unchanged clocks. Their cache lines stay clean.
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

/// This is far enough ahead for a cache line to arrive from L2.
constexpr uint slotsAhead = 64;

/// Prefetches one bundle's worth of the pool, `distance` slots ahead.
template <Cache Into>
void prefetchAhead(const LayerJob& job, uint slot, uint distance) {
  constexpr int lineWords = 64 / sizeof(uint);
  const uint* ahead = job.words + (std::size_t{slot} + distance) * job.columns;
#pragma GCC unroll 12
  for (int word = 0; word < particleColumns * laneCount; word += lineWords) {
    __builtin_prefetch(ahead + word, 0, static_cast<int>(Into));
  }
}

/// Flows are stored in blocks of columns, as particles are.
inline std::size_t flowPlaceOf(uint slot) {
  return std::size_t{slot / blockSlots} * flowColumns * blockSlots + slot % blockSlots;
}

inline Flow loadFlow(const float* from) {
  const auto vectorAt = [from](int column) {
    return Vec2(load(from + column * blockSlots), load(from + (column + 1) * blockSlots));
  };
  return {vectorAt(0), vectorAt(2), vectorAt(4)};
}

inline void storeFlow(float* to, const Flow& flow) {
  const auto put = [to](int column, const Vec2& vector) {
    store(to + column * blockSlots, vector.x);
    store(to + (column + 1) * blockSlots, vector.y);
  };
  put(0, flow.velocity);
  put(2, flow.carried);
  put(4, flow.freedom);
}

}  // namespace
}  // namespace spindrift::cpu::SPINDRIFT_ISA
