// Copies the back plate, with a liquid's surface over it.

#include "passes/bytes.glsl"
#include "passes/cells.glsl"
#include "passes/pixels.glsl"

layout(std140, binding = 1) uniform ShadingBlock { Shading shading; };
layout(rgba8ui, binding = 5) readonly uniform restrict uimage2D dryPlate;
layout(rgba8ui, binding = 4) writeonly uniform restrict uimage2D wetPlate;

uint plateWord(Plate plate, int x, int y) { return wordOf(imageLoad(dryPlate, ivec2(x, y))); }

#include "shared/surface.glsl"

void main() {
  ivec2 pixel = ownPixel();
  uint dry = plateWord(0, pixel.x, pixel.y);
  imageStore(wetPlate, pixel,
             bytesOf(withLiquid(shading, Mesh(0, shading.lattice), 0, pixel.x, pixel.y, dry)));
}
