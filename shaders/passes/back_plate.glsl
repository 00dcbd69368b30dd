// What lies behind the particles at a pixel.

#include "passes/bytes.glsl"
#include "shared/look.glsl"

layout(rgba8ui, binding = 5) readonly uniform uimage2D backPlate;

vec4 backgroundAt(Finish look, ivec2 pixel) {
  bool hasPlate = pixel.y >= look.backTop && pixel.y < look.backBottom;
  return hasPlate ? plateOver(wordOf(imageLoad(backPlate, pixel)), look.background)
                  : look.background;
}
