// Adds the canvas to the sum of a frame's sub-frames. The last one writes their mean instead.

#include "passes/back_plate.glsl"
#include "passes/pixels.glsl"
#include "shared/shutter.glsl"

layout(std140, binding = 1) uniform SubframeBlock { Subframe subframe; };
layout(std140, binding = 3) uniform FinishBlock { Finish finish; };
layout(rgba16ui, binding = 2) readonly uniform restrict uimage2D canvas;
layout(rgba32f, binding = 3) uniform restrict image2D sums;
layout(rgba16ui, binding = 4) writeonly uniform restrict uimage2D mean;

void main() {
  ivec2 pixel = ownPixel();
  vec4 background = backgroundAt(finish, pixel);
  vec4 sum = withSubframe(finish, subframe, imageLoad(sums, pixel),
                          vec4(ivec4(imageLoad(canvas, pixel))), background);
  if (subframe.isLast != 0) {
    imageStore(mean, pixel, uvec4(ivec4(fromLight(finish, sum, background))));
  } else {
    imageStore(sums, pixel, sum);
  }
}
