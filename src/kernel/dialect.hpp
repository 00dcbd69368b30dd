#pragma once

#include "kernel/blocks.hpp"
#include "kernel/lanes.hpp"

// What shaders/shared needs to compile as C++. shaders/passes/dialect.glsl is its GLSL twin.

#define IN(Type) const Type&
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

}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
