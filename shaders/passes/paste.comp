// Pastes a backdrop or an overlay onto a plate.

#include "passes/bytes.glsl"
#include "passes/pixels.glsl"
#include "passes/table.glsl"
#include "shared/plates.glsl"

layout(std140, binding = 1) uniform PasteBlock { Paste paste; };
layout(rgba8ui, binding = 4) uniform restrict uimage2D plate;

void main() {
  ivec2 pixel = ownPixel() + ivec2(paste.left, paste.top);
  if (isWithin(pixel, ivec2(paste.right, paste.bottom))) {
    imageStore(plate, pixel,
               bytesOf(pasted(paste, 0u, pixel.x, pixel.y, wordOf(imageLoad(plate, pixel)))));
  }
}
