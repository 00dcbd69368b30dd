// Composites the unreleased part of an image emitter onto the canvas.

#include "passes/pixels.glsl"
#include "passes/table.glsl"
#include "shared/hold.glsl"
#include "variant.glsl"

layout(std140, binding = 1) uniform HoldBlock { Hold hold; };
layout(rgba16ui, binding = 2) uniform restrict uimage2D canvas;

void main() {
  ivec2 pixel = ownPixel() + ivec2(hold.left, hold.top);
  if (isWithin(pixel, ivec2(hold.right, hold.bottom))) {
    vec4 under = vec4(ivec4(imageLoad(canvas, pixel)));
    imageStore(canvas, pixel,
               uvec4(ivec4(withHeld(drawingKey, hold, 0u, pixel.x, pixel.y, under))));
  }
}
