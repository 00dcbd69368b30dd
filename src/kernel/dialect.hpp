#pragma once

#include "kernel/blocks.hpp"
#include "kernel/scattered.hpp"

// What shaders/shared needs to compile as C++. shaders/passes/dialect.glsl is its GLSL twin.

#define IN(Type) const Type&
#define KEY(argument) (argument).key
#define UNUSED(name)
#define precise  // -ffp-contract=off makes all arithmetic precise.

// The build compiles the loops over particles a second time, with DIMENSIONS as 3.
#ifndef DIMENSIONS
#define DIMENSIONS 2
#endif

namespace spindrift::kernel::SPINDRIFT_VARIANT {

constexpr int dimensions = DIMENSIONS;

using Vec2 = glm::vec<2, Float>;
using Vec3 = glm::vec<3, Float>;
using Vec4 = glm::vec<4, Float>;
using Vec = glm::vec<dimensions, Float>;
using vec = glm::vec<dimensions, float>;

template <glm::length_t N>
glm::vec<N, Float> operator+(const glm::vec<N, Float>& v, float x) {
  return v + Float(x);
}

template <glm::length_t N>
glm::vec<N, Float> operator-(const glm::vec<N, Float>& v, float x) {
  return v - Float(x);
}

template <glm::length_t N>
glm::vec<N, Float> operator*(const glm::vec<N, Float>& v, float x) {
  return v * Float(x);
}

inline Vec2 select(Bool condition, const Vec2& a, const Vec2& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y)};
}

inline Vec3 select(Bool condition, const Vec3& a, const Vec3& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
}

inline Vec4 select(Bool condition, const Vec4& a, const Vec4& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z),
          select(condition, a.w, b.w)};
}

// The arrays of a plan, which the math reaches through handles.
using Table = const uint*;
using Events = const uint*;
using PoolWords = const uint*;
using Gradients = const Gradient*;

struct Obstacles {
  const Obstacle* first;
  int count;
  const PictureObstacle* pictures;
  int pictureCount;
  Table distances;
};

struct Plate {
  const uint* pixels;
  int width;
};

/// A layer's forces at one tick, as packForces() lays them out.
struct Forces {
  const uint* words;
  const uint* end;
};

/// Points to one formula for each gradient.
using Formulas = const FormulaJob* const*;

/// The planes of all of a scene's fields, or its volume of smoke.
using Cells = uint*;

/// The Flow of a bundle, which separate loops have already computed from fields and formulas.
using Couplings = const float*;

inline Uint lookUp(Table table, Uint index) { return gather(table, Int(index)); }

/// The same, for indices that are often consecutive, which one load serves.
inline Uint lookUpRun(Table table, Uint index) {
  const auto first = static_cast<int>(index[0]);
  return anyLane(Int(index) != counting(first)) ? lookUp(table, index) : load(table + first);
}

inline Uint eventWord(Events events, Uint index) { return lookUp(events, index); }

inline Uint poolWord(PoolWords words, Uint index) { return lookUp(words, index); }

inline const Stop& stopAt(Gradients gradients, int ramp, int index) {
  return gradients[ramp].stops[index];
}

inline vec2 limitsOf(Gradients gradients, int ramp) {
  return {gradients[ramp].least, gradients[ramp].most};
}

inline const Obstacle& obstacleAt(Obstacles obstacles, int index) { return obstacles.first[index]; }

inline int countOf(Obstacles obstacles) { return obstacles.count; }

inline const PictureObstacle& pictureAt(Obstacles obstacles, int index) {
  return obstacles.pictures[index];
}

inline int pictureCountOf(Obstacles obstacles) { return obstacles.pictureCount; }

inline Uint distanceWord(Obstacles obstacles, Uint index) {
  return lookUp(obstacles.distances, index);
}

inline Uint plateWord(Plate plate, Int x, Int y) {
  return gather(plate.pixels, y * plate.width + x);
}

// These functions access consecutive cells, one for each lane, starting at `word`.

inline Uint loadCells(Cells cells, int word) { return load(cells + word); }

inline void storeCells(Cells cells, int word, Uint bits) { store(cells + word, bits); }

inline Vec2 floatsOf(Pairs pairs) {
  return {uintBitsToFloat(pairs.low), uintBitsToFloat(pairs.high)};
}

inline Vec2 loadCellPairs(Cells cells, int word) { return floatsOf(loadPairs(cells + word)); }

/// Returns each lane's two integer words as floats, and clears them.
inline Vec2 takeCellPairs(Cells cells, int word) {
  Pairs pairs = loadPairs(cells + word);
  storePairs(cells + word, {0U, 0U});
  return {Float(Int(pairs.low)), Float(Int(pairs.high))};
}

inline Quads quadsOf(const Vec4& v) {
  return {floatBitsToUint(v.x), floatBitsToUint(v.y), floatBitsToUint(v.z), floatBitsToUint(v.w)};
}

inline void storeCellQuads(Cells cells, int word, const Vec4& v) {
  storeQuads(cells + word, quadsOf(v));
}

/// Loads each word into two adjacent lanes.
inline Float loadCellsTwice(Cells cells, int word) {
  alignas(64) uint twice[2 * laneCount];
  storePairs(twice, {load(cells + word), load(cells + word)});
  return uintBitsToFloat(load(twice));
}

// These functions gather and scatter. Each lane has its own `word`, relative to `start`.

inline Uint cellByte(Cells cells, Int place) { return gatherBytes(cells, place); }

inline Float gatherCell(Cells cells, int start, Int word) {
  return uintBitsToFloat(gather(cells + start, word));
}

inline Vec2 gatherPair(Cells cells, int start, Int word) {
  return floatsOf(gatherPairs(cells + start, word));
}

inline void addCell(Cells cells, int start, Int word, Int amount) {
  scatterAdd(cells + start, word, Uint(amount));
}

inline void addPair(Cells cells, int start, Int word, Int left, Int right) {
  scatterAdd(cells + start, word, Pairs{Uint(left), Uint(right)});
}

inline Vec4 gatherQuad(Cells cells, int start, Int word) {
  Quads quads = gatherQuads(cells + start, word);
  return {uintBitsToFloat(quads.a), uintBitsToFloat(quads.b), uintBitsToFloat(quads.c),
          uintBitsToFloat(quads.d)};
}

inline void addQuad(Cells cells, int start, Int word, Int a, Int b, Int c, Int d) {
  scatterAdd(cells + start, word, Quads{Uint(a), Uint(b), Uint(c), Uint(d)});
}

}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
