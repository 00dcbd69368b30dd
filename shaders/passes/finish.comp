// Adds the glow, tone maps, adds the plates, and writes the output picture in 8 or 16 bits.

#include "passes/back_plate.glsl"
#include "passes/pyramid.glsl"

layout(binding = 4) writeonly uniform uimage2D picture;
layout(rgba8ui, binding = 6) readonly uniform uimage2D frontPlate;

vec4 enlargedGlow(ivec2 pixel, float inverseFactor) {
  Tap x = tapAt(pixel.x, inverseFactor);
  Tap y = tapAt(pixel.y, inverseFactor);
  return lerp(lerp(glowAt(x.first, y.first), glowAt(x.first + 1, y.first), x.share),
              lerp(glowAt(x.first, y.first + 1), glowAt(x.first + 1, y.first + 1), x.share),
              y.share);
}

void main() {
  Finish look = finish;
  ivec2 pixel = ownPixel();
  vec4 halo = vec4(0.0);
  if (look.glow > 0.0) {
    halo = enlargedGlow(pixel, look.inverseGlowCell);
  }
  vec4 color =
      displayed(look, vec4(ivec4(imageLoad(canvas, pixel))), halo, backgroundAt(look, pixel));
  if (pixel.y >= look.frontTop && pixel.y < look.frontBottom) {
    color = plateOver(wordOf(imageLoad(frontPlate, pixel)), color);
  }
  imageStore(picture, pixel, uvec4(ivec4(quantised(look, color, pixel.x, pixel.y))));
}
