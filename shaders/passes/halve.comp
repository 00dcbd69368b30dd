// Builds a level of the glow from the level of twice its size.

#include "passes/pyramid.glsl"

layout(rgba32f, binding = 4) writeonly uniform image2D level;

vec4 across(int x, int y) {
  return tent(glowAt(x - 1, y), glowAt(x, y), glowAt(x + 1, y), glowAt(x + 2, y));
}

void main() {
  ivec2 p = ownPixel() * 2;
  imageStore(
      level, ownPixel(),
      tent(across(p.x, p.y - 1), across(p.x, p.y), across(p.x, p.y + 1), across(p.x, p.y + 2)));
}
