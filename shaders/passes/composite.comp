// Composites a layer's sums of light or smoke, or its blended quads onto the canvas, and clears
// them.

#include "passes/drawing.glsl"
#include "passes/pixels.glsl"
#include "passes/smoke_sums.glsl"
#include "shared/composite.glsl"

layout(rgba16ui, binding = 2) uniform restrict uimage2D canvas;
layout(rgba32f, binding = 3) uniform restrict image2D blended;

void main() {
  ivec2 pixel = ownPixel();
  if (!isWithin(pixel, imageSize(canvas)) || !isTouched(pixel)) {
    return;
  }
  bool quads = drawingKey.method == drawQuads;
  vec4 paint = quads ? imageLoad(blended, pixel) : takeSums(pixel);
  if (paint != vec4(0.0)) {
    vec4 under = vec4(ivec4(imageLoad(canvas, pixel)));
    imageStore(canvas, pixel,
               uvec4(ivec4(composited(drawingKey, drawing.raster.gain, under, paint))));
    if (quads) {
      imageStore(blended, pixel, vec4(0.0));
    }
  }
}
