// The layer's drawing parameters. The host generates variant.glsl, which holds its structure.

#include "shared/blocks.glsl"
#include "variant.glsl"

layout(std140, binding = 1) uniform DrawingBlock {
  Gradient gradients[rampCount];
  Raster raster;
  Lighting lighting;
}
drawing;

Stop stopAt(Gradients all, int ramp, int index) { return drawing.gradients[ramp].stops[index]; }

vec2 limitsOf(Gradients all, int ramp) {
  return vec2(drawing.gradients[ramp].least, drawing.gradients[ramp].most);
}
