// Writes one particle as a quad, for an instanced draw.

#include "passes/columns.glsl"
#include "passes/layer.glsl"
#include "passes/tiles.glsl"
#include "shared/ribbons.glsl"

struct Quad {
  vec4 color;
  vec4 centerAndAxis;
  uvec2 corners;
  vec2 radiusAndCell;
  vec4 stroke;
};
layout(std430, binding = 3) writeonly restrict buffer QuadBlock { Quad quads[]; };

// `place` is the particle's index within its batch.
void drawParticle(Style style, Source source, uint slot, uint place, Particle p) {
  Sprite sprite = KEY(style).shape == shapeRibbon
                      ? ribbonPieceOf(style, source, RibbonPool(0, columns, batch.now), slot)
                      : spriteOf(style, source, slot, p);
  Bounds bounds = boundsOf(style, sprite);
  uvec2 corners = uvec2(bounds.left | bounds.top << 16, bounds.right | bounds.bottom << 16);
  quads[place] = Quad(sprite.color, vec4(sprite.center, sprite.axis), corners,
                      vec2(sprite.radius, sprite.cell),
                      vec4(sprite.stretch, sprite.tailRadius, sprite.fading));
  if (batch.sparse != 0 && bounds.left < bounds.right && bounds.top < bounds.bottom) {
    markTouched(ivec2(bounds.left, bounds.top), ivec2(bounds.right, bounds.bottom) - 1);
  }
}
