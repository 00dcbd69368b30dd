// Resamples one canvas into another.

#include "passes/pixels.glsl"
#include "shared/blocks.glsl"

layout(std140, binding = 1) uniform WarpBlock { Warp warping; };
layout(rgba16ui, binding = 2) readonly uniform restrict uimage2D canvas;
layout(rgba16ui, binding = 4) writeonly uniform restrict uimage2D result;

struct PixelPair {
  vec4 left;
  vec4 right;
};

PixelPair pixelPairAt(CanvasPixels source, int x, int y) {
  return PixelPair(vec4(ivec4(imageLoad(canvas, ivec2(x, y)))),
                   vec4(ivec4(imageLoad(canvas, ivec2(x + 1, y)))));
}

#include "shared/warp.glsl"

void main() {
  ivec2 pixel = ownPixel();
  imageStore(result, pixel, uvec4(ivec4(warped(warping, 0, pixel.x, pixel.y))));
}
