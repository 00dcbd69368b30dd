// In replace mode, writes each pixel that a particle of this chunk has won to the canvas.

#include "passes/claims.glsl"
#include "passes/columns.glsl"
#include "passes/layer.glsl"
#include "passes/pixels.glsl"
#include "passes/tiles.glsl"

layout(rgba16ui, binding = 2) uniform restrict uimage2D canvas;

void main() {
  ivec2 pixel = ownPixel();
  if (!isWithin(pixel, imageSize(canvas)) || !isTouched(pixel)) {
    return;
  }
  uint slot = claimOn(pixel);
  if (slot - batch.firstSlot >= batch.endIndex) {
    return;
  }
  Style style = layerStyle();
  Source source = sourceAt(lastTick());
  uint index = slot - batch.firstSlot;
  Particle p = withExtras(index, unpackParticle(loadRow(index), batch.now));
  if (previews && looksAhead(KEY(style), style.raster.between)) {
    p = betweenTicks(source, dynamicsAt(0), slot, p, style.raster.between);
  }
  p = asShown(KEY(style), p);
  vec4 paint = withReplaceMark(
      paintOf(KEY(style), unpackColor(packColor(seenColorOf(style, source, slot, p)))));
  imageStore(canvas, pixel, uvec4(composited(KEY(style), style.raster.gain, vec4(0.0), paint)));
  dropClaim(pixel);
}
