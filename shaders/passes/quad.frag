// Shades one pixel of a sprite, for hardware blending.

#include "passes/drawing.glsl"
#include "passes/table.glsl"
#include "shared/composite.glsl"
#include "shared/sprites.glsl"

flat in vec4 color;
flat in vec4 centerAndAxis;
flat in vec2 radiusAndCell;
flat in vec4 stroke;

out vec4 paint;

void main() {
  Brush brush = Brush(drawingKey, drawing.raster, 0u);
  bool replacing = KEY(brush).blend == blendReplace;
  Sprite sprite = Sprite(color, centerAndAxis.xy, centerAndAxis.zw, radiusAndCell.x, 0.0,
                         radiusAndCell.y, stroke.xy, stroke.z, stroke.w);
  vec4 mask = spriteMask(brush, sprite, int(gl_FragCoord.x), int(gl_FragCoord.y));
  if (replacing && !replaces(mask)) {
    discard;
  }
  paint = replacing ? withReplaceMark(replacement(brush, sprite, mask)) : spriteColor(sprite, mask);
}
