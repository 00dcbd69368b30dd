// The inputs of the glow passes. Reads outside a level are clamped to its edge.

#include "passes/pixels.glsl"
#include "shared/glow.glsl"

layout(std140, binding = 3) uniform FinishBlock { Finish finish; };
layout(rgba16ui, binding = 2) readonly uniform uimage2D canvas;
layout(rgba32f, binding = 3) readonly uniform image2D glow;

vec4 glowAt(int x, int y) {
  return imageLoad(glow, clamp(ivec2(x, y), ivec2(0), imageSize(glow) - 1));
}

vec4 enlargedGlow(ivec2 pixel, float inverseFactor) {
  Tap x = tapAt(pixel.x, inverseFactor);
  Tap y = tapAt(pixel.y, inverseFactor);
  return lerp(lerp(glowAt(x.first, y.first), glowAt(x.first + 1, y.first), x.share),
              lerp(glowAt(x.first, y.first + 1), glowAt(x.first + 1, y.first + 1), x.share),
              y.share);
}
