#pragma once

#include "kernel/blocks.hpp"
#include "kernel/lanes.hpp"

// What shaders/shared needs to compile as C++. shaders/passes/dialect.glsl is its GLSL twin.

#define IN(Type) const Type&
#define FORM(argument) (argument).form
#define precise  // -ffp-contract=off makes all arithmetic precise.

namespace spindrift::kernel::SPINDRIFT_VARIANT {

using Vec2 = glm::vec<2, Float>;
using Vec4 = glm::vec<4, Float>;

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

inline Vec4 select(Bool condition, const Vec4& a, const Vec4& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z),
          select(condition, a.w, b.w)};
}

// The arrays of a plan, which the math reaches through handles.
using Table = const uint*;
using Gradients = const Gradient*;

struct Obstacles {
  const Obstacle* first;
  int count;
};

/// A layer's forces at one tick, as packForces() lays them out.
struct Forces {
  const uint* words;
  const uint* end;
};

inline Uint lookUp(Table table, Uint index) { return gather(table, Int(index)); }

inline const Stop& stopAt(Gradients gradients, int ramp, int index) {
  return gradients[ramp].stops[index];
}

inline vec2 limitsOf(Gradients gradients, int ramp) {
  return {gradients[ramp].least, gradients[ramp].most};
}

inline const Obstacle& obstacleAt(Obstacles obstacles, int index) { return obstacles.first[index]; }

inline int countOf(Obstacles obstacles) { return obstacles.count; }

}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
