// Adds a layer's light to the accumulator of a long exposure, and clears the layer's sums.

#include "passes/drawing.glsl"
#include "passes/pixels.glsl"
#include "passes/smoke_sums.glsl"
#include "shared/composite.glsl"

layout(rgba32f, binding = 3) uniform restrict image2D blended;
layout(rgba32f, binding = 4) uniform restrict image2D accumulator;

void main() {
  ivec2 pixel = ownPixel();
  if (!isWithin(pixel, imageSize(accumulator)) || !isTouched(pixel)) {
    return;
  }
  bool quads = drawingKey.method == drawQuads;
  vec4 paint = quads ? imageLoad(blended, pixel) : takeSums(pixel);
  if (paint != vec4(0.0)) {
    imageStore(accumulator, pixel,
               exposed(drawing.raster.gain, imageLoad(accumulator, pixel), paint));
    if (quads) {
      imageStore(blended, pixel, vec4(0.0));
    }
  }
}
