// Draws one particle as points, as smoke or as a stamp.

#include "passes/layer.glsl"
#include "passes/smoke_sums.glsl"
#include "shared/smoke.glsl"
#include "shared/sprite_placement.glsl"

int samplesOf(Style style) {
  return (KEY(style).streaks | KEY(style).smooths | KEY(style).spreads) != 0 ? style.raster.samples
                                                                             : 1;
}

void drawSmoke(Style style, UnlitSmoke unlit, Spread spread, Particle p) {
  SmokeSample smoke = litSmoke(style.lighting, unlit, cellByte(style.volume, unlit.lightByte),
                               cellByte(style.volume, unlit.cameraByte));
  uvec4 weights = uvec4(ivec4(smokeWeights(smoke)));
  for (int i = 0; i < samplesOf(style); ++i) {
    vec2 place = samplePlace(style, p, spread, i);
    if (smoke.opacity != 0u && isOnCanvas(style.raster, place)) {
      addSmoke(ivec2(place), weights, smoke.opacity);
    }
  }
}

void drawPoint(Style style, vec4 color, Spread spread, uint slot, Particle p) {
  bool adds = KEY(style).blend == blendAdd;
  uint light = packChannels(uvec3(pointWeights(style, color, p).rgb));
  bool shows = adds ? light != 0u : claimsPixel(packColor(color));
  for (int i = 0; i < samplesOf(style); ++i) {
    vec2 place = samplePlace(style, p, spread, i);
    if (shows && isOnCanvas(style.raster, place)) {
      ivec2 pixel = ivec2(place);
      if (adds) {
        addLight(pixel, light);
      } else {
        claim(pixel, slot);
      }
      if (batch.sparse != 0) {
        tiles[tileOf(pixel)].touched = batch.serial;
      }
    }
  }
}

void drawStamp(Brush brush, Sprite sprite, Bounds bounds, uint slot) {
  for (int y = bounds.top; y < bounds.bottom; ++y) {
    for (int x = bounds.left; x < bounds.right; ++x) {
      vec4 mask = spriteMask(brush, sprite, x, y);
      uint light = packChannels(uvec3(stampWeights(brush.raster.corner, sprite, mask, x, y).rgb));
      if (KEY(brush).blend == blendAdd && light != 0u) {
        addLight(ivec2(x, y), light);
      } else if (KEY(brush).blend == blendReplace && replaces(mask)) {
        claim(ivec2(x, y), slot);
      }
    }
  }
}

void drawParticle(Style style, Source source, uint slot, uint place, Particle p) {
  if (KEY(style).blend == blendSmoke && isAlive(p)) {
    drawSmoke(style, unlitSmokeOf(style, source, slot, p), spreadOf(style, source, p), p);
  } else if (KEY(style).method == drawPoints && isAlive(p)) {
    drawPoint(style, seenColorOf(style, source, slot, p), spreadOf(style, source, p), slot, p);
  } else if (KEY(style).method == drawStamps && isAlive(p)) {
    Sprite sprite = spriteOf(style, source, slot, p);
    Bounds bounds = boundsOf(style, sprite);
    drawStamp(Brush(KEY(style), style.raster, 0u), sprite, bounds, slot);
    if (batch.sparse != 0 && bounds.left < bounds.right && bounds.top < bounds.bottom) {
      markTouched(ivec2(bounds.left, bounds.top), ivec2(bounds.right, bounds.bottom) - 1);
    }
  }
}
