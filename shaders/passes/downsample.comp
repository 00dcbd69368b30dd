// Builds the glow's first level by averaging square cells of the canvas.

#include "passes/pyramid.glsl"

layout(rgba32f, binding = 4) writeonly uniform image2D level;

void main() {
  ivec2 corner = ownPixel() * finish.glowCell;
  uvec4 sum = uvec4(0u);
  for (int y = 0; y < finish.glowCell; ++y) {
    for (int x = 0; x < finish.glowCell; ++x) {
      sum += imageLoad(canvas, min(corner + ivec2(x, y), imageSize(canvas) - 1));
    }
  }
  imageStore(level, ownPixel(), cellMean(finish, vec4(ivec4(sum))));
}
