// Computes a particle's colour, size and position on the canvas.

#pragma once

#include "shared/birthplace.glsl"
#include "shared/composite.glsl"
#include "shared/flight.glsl"
#include "shared/ramps.glsl"
#include "shared/sprites.glsl"

struct Style {
  DrawingKey key;
  Raster raster;
  Ramps ramps;
};

// Returns sRGB with straight alpha, before the layer's opacity is applied.
Vec4 baseColorOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  precise Vec4 color = rampValue(style.ramps, rampColor, source.emitter.at, p);
  if (KEY(style).colorFromImage != 0) {
    color = color * unpackColor(lookUp(source.colors, siteIndex(source, slot, p.key)));
  }
  if (KEY(style).tint == tintSampled) {
    color = color * unpackColor(p.tint);
  } else if (KEY(style).tint != tintNone) {
    Vec4 tint = unpackColor(p.tint);
    precise Vec4 tinted = KEY(style).tint == tintInherited ? color * tint : tint;
    color = lerp(color, Vec4(tinted.x, tinted.y, tinted.z, color.w), tint.w);
  }
  return color;
}

Vec4 colorOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  precise Vec4 color = baseColorOf(style, source, slot, p);
  precise Float opacity = rampValue(style.ramps, rampOpacity, source.emitter.at, p).x;
  if (KEY(style).onlySpray != 0) {
    precise Float thinness =
        (drawnDensity + 0.15f - peakDensityAt(style.ramps.density, p.position)) * 4.0f;
    opacity = opacity * saturate(thinness);
  }
  if (KEY(style).blend == blendPremultiplied) {
    color = color * opacity;
  } else {
    color.w = color.w * opacity;
  }
  if (KEY(style).hidesHeld != 0) {
    color = select(p.age > 0, color, Vec4(0.0f));
  }
  if (KEY(style).sliced != 0) {
    color =
        select(slot >= style.raster.firstShown && slot < style.raster.endShown, color, Vec4(0.0f));
  }
  return color;
}

Vec2 inPicture(IN(Raster) raster, Vec2 position) {
  precise Vec2 pixel =
      Vec2(raster.origin) + Vec2(raster.right) * position.x + Vec2(raster.down) * position.y;
  return pixel;
}

// The tile's corner is subtracted last, which is exact, so all tiles round a position alike.
Vec2 fromCorner(IN(Raster) raster, Vec2 pixel) {
  precise Vec2 within = pixel - Vec2(raster.corner);
  return within;
}

Vec2 vectorOnCanvas(IN(Raster) raster, Vec2 delta) {
  precise Vec2 pixels = Vec2(raster.right) * delta.x + Vec2(raster.down) * delta.y;
  return pixels;
}

Bool isOnCanvas(IN(Raster) raster, Vec2 pixel) {
  return pixel.x >= 0.0f && pixel.y >= 0.0f && pixel.x < raster.canvas.x &&
         pixel.y < raster.canvas.y;
}

// A streak's samples are spaced evenly back along the path, and stop at the particle's birth.
Vec2 placeOnStreak(IN(Style) style, Particle p, int index) {
  if (KEY(style).streaks == 0) {
    return p.position;
  }
  Float reach = exactClamp(Float(p.age), 0.0f, style.raster.streakTicks);
  precise Float back = (fraction(p.key) + float(index)) * style.raster.inverseSamples * reach;
  precise Vec2 position = p.position - p.travel * back;
  return position;
}

// Supersampling spreads the samples over a pixel's area, so a point lights its four nearest pixels.
Vec2 samplePlace(IN(Style) style, Particle p, int index) {
  precise Vec2 pixel = inPicture(style.raster, placeOnStreak(style, p, index));
  if (KEY(style).smooths != 0) {
    pixel = pixel + (r2Point(Uint(uint(index))) - 0.5f);
  }
  return fromCorner(style.raster, pixel);
}

// The dithered 8-bit weights that an additive point adds to its pixel. The caller truncates them.
Vec4 pointWeights(IN(DrawingKey) key, Vec4 color, Particle p) {
  precise Float dither = 0.01f + 0.98f * fraction((p.key << 12u) + Uint(p.age) * goldenStep);
  return levelsOf(paintOf(key, color), dither);
}

// In replace mode, a point writes its pixel unless its alpha is 0.
Bool claimsPixel(Uint colorBytes) { return colorBytes > 0xffffffu; }

// Axis-aligned squares snap to whole pixels, so that their width does not vary with position.
Sprite snappedToPixels(Sprite sprite) {
  precise Float rounded = sprite.radius * 2.0f + 0.5f;
  precise Float radius = max(exactTrunc(rounded), 1.0f) * 0.5f;
  precise Vec2 corner = sprite.center - (radius - 0.5f);
  precise Vec2 center = exactFloor(corner) + radius;
  sprite.center = center;
  sprite.radius = radius;
  sprite.reach = radius;
  return sprite;
}

// A sprite too small for the pixel grid is drawn larger and fainter, so that it never flickers.
Sprite keptVisible(IN(DrawingKey) key, float thickness, Sprite sprite) {
  float smallest = smallestRadius(key.shape);
  precise Float share = sprite.radius * reciprocal(Float(smallest));
  precise Vec4 fainter = sprite.color * (key.stretches != 0 ? share : share * share);
  if (key.blend != blendReplace) {
    sprite.color = select(sprite.radius < smallest, fainter, sprite.color);
  }
  sprite.radius = max(sprite.radius, smallest);
  bool hasCorners = key.shape == shapeSquare || key.shape == shapeImage;
  precise Float reach = sprite.radius * (hasCorners && key.rotates != 0 ? 1.42f : 1.0f) +
                        (key.shape == shapeGlow ? 0.0f : 0.75f + thickness * 0.5f);
  sprite.reach = reach;
  return sprite;
}

// The direction of the sprite's x axis on the canvas.
Vec2 spriteAxis(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  Vec2 axis = direction(rampValue(style.ramps, rampRotation, source.emitter.at, p).x);
  if (KEY(style).align == alignNone) {
    return axis;
  }
  Vec2 velocity = KEY(style).align == alignLaunch
                      ? launchVelocity(source, birthOffset(source, slot, p.key), p.key)
                      : p.velocity;
  Vec2 heading = vectorOnCanvas(style.raster, velocity);
  return select(exactDot(heading, heading) > 1e-8f, rotate(axis, exactNormalize(heading)), axis);
}

Float cellOf(IN(Style) style, Particle p) {
  float cells = float(style.raster.cells);
  precise Float cell =
      (KEY(style).flip == flipToRandom ? random(p.key, forCell) : lifeSpent(p)) * cells;
  if (KEY(style).flip == flipAtRate) {
    precise Float played = Float(max(p.age, 0)) * style.raster.cellsPerTick + 0.001f;
    precise Float periods = (exactTrunc(played) + 0.5f) * reciprocal(Float(cells));
    cell = played - exactTrunc(periods) * cells;
  }
  return Float(min(max(Int(cell), 0), style.raster.cells - 1));
}

// The head stays on the particle, and the tail never reaches back past the particle's birth.
Sprite stretched(IN(Raster) raster, Particle p, Sprite sprite) {
  precise Float lived = max(Float(p.age) + raster.between, 0.0f) * raster.dt;
  precise Vec2 path = vectorOnCanvas(raster, p.velocity) * min(lived, raster.stretch);
  precise Float halfLength = min(exactLength(path), raster.longestStroke) * 0.5f;
  precise Vec2 stretch = exactNormalize(path) * halfLength;
  precise Vec2 center = sprite.center - stretch;
  precise Float whole = halfLength + sprite.radius;
  precise Float tail = sprite.radius * (1.0f - raster.taper * halfLength * reciprocal(whole));
  sprite.stretch = flushTiny(stretch);
  sprite.center = center;
  sprite.tailRadius = max(tail, 0.0f);
  return sprite;
}

// Half the size of the sprite's axis-aligned bounding box.
Vec2 extentOf(IN(DrawingKey) key, Sprite sprite) {
  if (key.stretches == 0) {
    return Vec2(sprite.reach);
  }
  // The corners of a rotated square stretch √2 times as far as its centre line.
  float corner = key.shape == shapeSquare || key.shape == shapeImage ? 1.42f : 1.0f;
  precise Vec2 extent =
      Vec2(abs(sprite.stretch.x), abs(sprite.stretch.y)) * corner + Vec2(sprite.reach + 1.0f);
  return select(sprite.reach > 0.0f, extent, Vec2(0.0f));
}

// The radius is in canvas pixels.
Float radiusOf(IN(Style) style, IN(Source) source, Particle p) {
  precise Float radius = rampValue(style.ramps, rampSize, source.emitter.at, p).x *
                         randomIn(style.raster.scale, p.key, forScale) *
                         (style.raster.pixelsPerUnit * 0.5f);
  return radius;
}

// A sprite with the particle's colour, position and size, and no rotation or stretch.
Sprite plainSpriteOf(IN(Style) style, IN(Source) source, Uint slot, Particle p, Float radius) {
  DrawingKey key = KEY(style);
  Vec4 color = colorOf(style, source, slot, p);
  Vec2 center = fromCorner(style.raster, inPicture(style.raster, p.position));

  Sprite sprite;
  sprite.color = paintOf(key, key.blend == blendReplace ? unpackColor(packColor(color)) : color);
  sprite.center = exactClamp(center, -1e6f, 1e6f);
  sprite.axis = Vec2(1.0f, 0.0f);
  sprite.radius = key.shape == shapePoint ? Float(0.5f) : min(radius, 16384.0f);
  sprite.reach = sprite.radius;
  sprite.cell = Float(0.0f);
  sprite.stretch = Vec2(0.0f);
  sprite.tailRadius = Float(0.0f);
  sprite.fading = Float(0.0f);
  return sprite;
}

// A sprite that would draw nothing has a reach of 0.
Sprite spriteOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  DrawingKey key = KEY(style);
  Sprite sprite = plainSpriteOf(style, source, slot, p, radiusOf(style, source, p));
  Bool hasSize = sprite.radius > 0.0f;
  if (key.rotates != 0) {
    sprite.axis = spriteAxis(style, source, slot, p);
  }
  if (key.flips != 0) {
    sprite.cell = cellOf(style, p);
  }
  bool upright = key.shape == shapePoint || (key.shape == shapeSquare && key.rotates == 0);
  sprite = upright ? snappedToPixels(sprite) : keptVisible(key, style.raster.thickness, sprite);
  if (key.stretches != 0) {
    sprite = stretched(style.raster, p, sprite);
  }

  Vec2 extent = extentOf(key, sprite);
  precise Vec2 least = sprite.center - extent;
  precise Vec2 most = sprite.center + extent;
  Bool shows = isAlive(p) && most.x > 0.0f && most.y > 0.0f && least.x < style.raster.canvas.x &&
               least.y < style.raster.canvas.y && hasSize &&
               (sprite.color.w > 0.0f || Bool(key.blend == blendPremultiplied));
  sprite.reach = select(shows, sprite.reach, Float(0.0f));
  return sprite;
}

// The pixels whose centres a sprite may cover: [left, right) by [top, bottom).
struct Bounds {
  Int left;
  Int top;
  Int right;
  Int bottom;
};

Bounds boundsOf(IN(Style) style, Sprite sprite) {
  vec2 canvas = style.raster.canvas;
  Vec2 extent = extentOf(KEY(style), sprite);
  precise Vec2 least = sprite.center - extent + 0.5f;
  precise Vec2 most = sprite.center + extent + 0.5f;
  Bounds bounds;
  bounds.left = Int(exactClamp(least.x, 0.0f, canvas.x));
  bounds.top = Int(exactClamp(least.y, 0.0f, canvas.y));
  bounds.right = Int(exactClamp(most.x, 0.0f, canvas.x));
  bounds.bottom = Int(exactClamp(most.y, 0.0f, canvas.y));
  return bounds;
}
