#pragma once

#include <array>
#include <string_view>

namespace spindrift::test {

/// Valid GLSL in the style of noise libraries. Its hash is exact in floats, so compilers agree on
/// it.
constexpr std::string_view pastedHelpers = R"(
#ifdef GL_ES
precision highp float;
#endif
#define OCTAVES 3
#define RING 127.0
#define EASE(f) ((f) * (f) * \
                 (3.0 - 2.0 * (f)))
#define TURN(a) mat2(cos(a), sin(a), -sin(a), cos(a))

float scramble(float a) { return mod((a * 5.0 + 3.0) * a + 0.5, RING) - 0.5; }
vec2 scramble(vec2 a) { return vec2(scramble(a.x), scramble(a.y + 11.0)); }
float hash(vec2 cell);

float valueNoise(in vec2 q, out vec2 slope) {
  const vec2 corners[4] = vec2[](vec2(0), vec2(1, 0), vec2(0, 1), vec2(1));
  vec4 h;
  for (int i = 0; i < corners.length(); ++i) h[i] = hash(floor(q) + corners[i]);
  vec2 u = EASE(fract(q));
  h.yw -= h.xz;
  h.zw -= h.xy;
  slope = h.yz + h.w * u.yx;
  return dot(h, vec4(1, u, u.x * u.y));
}

float hash(vec2 cell) { return scramble(scramble(cell.x) + cell.y) / RING; }

float layered(vec2 q, int octaves) {
  float sum = 0.;
  vec2 slope;
  for (int i = 0; i < octaves; i++, q *= mat2(1.5, 1., -1., 1.5)) {
    sum += valueNoise(q, slope) / float(1 << i);
#if OCTAVES > 2 && defined(RING)
    sum += slope.x * hash(floor(q)) * .1;
#endif
  }
  return sum;
}

struct Nearest { float far; ivec2 cell; };

void keepNearer(inout Nearest best, Nearest other) {
  if (other.far >= best.far) return;
  best = other;
}

float cells(vec2 q) {
  Nearest best = Nearest(9.0, ivec2(0));
  int i = 0;
  while (i < 4) {
    ivec2 cell = ivec2(floor(q)) + ivec2(i % 2, i / 2);
    keepNearer(best, Nearest(distance(q, vec2(cell) + scramble(vec2(cell)) / RING - .5), cell));
    if (++i > 1 && best.far < .3) break;
  }
  switch (abs(best.cell.x) % 4) {
    case 0: return best.far;
    case 1: best.far *= 2.;
    case 2: break;
    default: best.far = -1.;
  }
  return best.far + float(best.cell.y / 2);
}

float solved(vec3 q) {
  mat3 m = mat3(TURN(q.x)) * mat3(2, 0, 1, q.y * .1, 3, 0, 0, 1, 4);
  q.zx = inverse(mat2(m) + mat2(5)) * q.xz;
  return dot(inverse(transpose(m)) * q, cross(m[0], vec3(.1, .2, .3))) + determinant(m) * .1;
}

float assorted(vec2 q) {
  vec2 n = normalize(vec2(1, q.x));
  bvec2 low = lessThan(q, vec2(1));
  q = refract(normalize(q), faceforward(n, q, n), .8) + trunc(q) + roundEven(floor(q * 2.) * .5);
  return asinh(q.x) + acosh(abs(q.y) + 2.) + atanh(n.x * .5) + float(any(low) ^^ all(not(low).xx));
}
)";

/// Floats that depend on the floats x and y.
constexpr std::array<std::string_view, 4> pastedUses{"layered(vec2(x, y), OCTAVES)",
                                                     "cells(vec2(x, y))", "solved(vec3(x, y, 1))",
                                                     "assorted(vec2(x, y))"};

}  // namespace spindrift::test
