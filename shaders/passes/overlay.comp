// Composites one canvas over another.

#include "passes/pixels.glsl"
#include "shared/composite.glsl"

layout(rgba16ui, binding = 2) readonly uniform restrict uimage2D above;
layout(rgba16ui, binding = 4) uniform restrict uimage2D canvas;

void main() {
  ivec2 pixel = ownPixel();
  vec4 result =
      overlaid(vec4(ivec4(imageLoad(above, pixel))), vec4(ivec4(imageLoad(canvas, pixel))));
  imageStore(canvas, pixel, uvec4(ivec4(result)));
}
