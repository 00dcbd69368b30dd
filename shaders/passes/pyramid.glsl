// The inputs of the glow passes. Reads outside a level are clamped to its edge.

#include "passes/pixels.glsl"
#include "shared/glow.glsl"

layout(std140, binding = 3) uniform FinishBlock { Finish finish; };
layout(rgba16ui, binding = 2) readonly uniform uimage2D canvas;
layout(rgba32f, binding = 3) readonly uniform image2D glow;

vec4 glowAt(int x, int y) {
  return imageLoad(glow, clamp(ivec2(x, y), ivec2(0), imageSize(glow) - 1));
}
