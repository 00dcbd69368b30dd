// Blends a level of the glow with all the smaller ones.

#include "passes/pyramid.glsl"

layout(rgba32f, binding = 4) uniform image2D level;

void main() {
  ivec2 pixel = ownPixel();
  imageStore(level, pixel,
             lerp(imageLoad(level, pixel), enlargedGlow(pixel, 0.5), finish.glowSpread));
}
