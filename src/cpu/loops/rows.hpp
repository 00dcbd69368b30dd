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
  for (int column = 0; column < particleColumns; ++column) {
    if (!isSteady(column)) {
      store(words + column * blockSlots, row.words[column]);
    }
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
#pragma GCC unroll 16
  for (int word = 0; word < particleColumns * laneCount; word += lineWords) {
    __builtin_prefetch(ahead + word, 0, static_cast<int>(Into));
  }
}

/// Flows are stored in blocks of columns, as particles are.
constexpr int flowColumns = 3 * dimensions;

inline std::size_t flowPlaceOf(uint slot) {
  return std::size_t{slot / blockSlots} * flowColumns * blockSlots + slot % blockSlots;
}

/// The components lie `stride` floats apart.
inline Vec loadVector(const float* from, std::size_t stride = blockSlots) {
  return withDepth({load(from), load(from + stride)},
                   dimensions == 3 ? load(from + 2 * stride) : Float(0.0F));
}

inline void storeVector(float* to, const Vec& vector, std::size_t stride = blockSlots) {
  store(to, vector.x);
  store(to + stride, vector.y);
  if (dimensions == 3) {
    store(to + 2 * stride, depthOf(vector));
  }
}

inline Flow loadFlow(const float* from) {
  constexpr int stride = dimensions * blockSlots;
  return {loadVector(from), loadVector(from + stride), loadVector(from + 2 * stride)};
}

inline void storeFlow(float* to, const Flow& flow) {
  constexpr int stride = dimensions * blockSlots;
  storeVector(to, flow.velocity);
  storeVector(to + stride, flow.carried);
  storeVector(to + 2 * stride, flow.freedom);
}

}  // namespace
}  // namespace spindrift::cpu::SPINDRIFT_ISA
