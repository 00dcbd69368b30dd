// Adds a layer's light to the plate of a long exposure, and leaves it zero.

#include "passes/drawing.glsl"
#include "passes/pixels.glsl"
#include "passes/sums.glsl"
#include "shared/composite.glsl"

layout(rgba32f, binding = 3) uniform restrict image2D blended;
layout(rgba32f, binding = 4) uniform restrict image2D plate;

void main() {
  ivec2 pixel = ownPixel();
  if (!isWithin(pixel, imageSize(plate)) || !isTouched(pixel)) {
    return;
  }
  bool quads = drawingForm.method == drawQuads;
  vec4 paint = quads ? imageLoad(blended, pixel) : vec4(ivec3(takeLight(pixel)), 0.0);
  if (paint != vec4(0.0)) {
    imageStore(plate, pixel, exposed(drawing.raster.gain, imageLoad(plate, pixel), paint));
    if (quads) {
      imageStore(blended, pixel, vec4(0.0));
    }
  }
}
