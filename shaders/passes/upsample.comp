// Blends a level of the glow with all the smaller ones.

#include "passes/pyramid.glsl"

layout(rgba32f, binding = 4) uniform image2D level;

vec4 across(int x, int row) {
  int first = firstToDouble(x);
  return doubled(glowAt(first, row), glowAt(first + 1, row), glowAt(first + 2, row), x);
}

void main() {
  ivec2 p = ownPixel();
  int first = firstToDouble(p.y);
  vec4 wider = doubled(across(p.x, first), across(p.x, first + 1), across(p.x, first + 2), p.y);
  imageStore(level, p, lerp(imageLoad(level, p), wider, finish.glowSpread));
}
