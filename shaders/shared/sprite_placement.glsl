// Computes the sprite that a particle draws, and the pixels that it may cover.

#pragma once

#include "shared/appearance.glsl"
#include "shared/sprites.glsl"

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
  precise Float reach =
      sprite.radius * ((hasCorners && key.rotates != 0) || key.defocuses != 0 ? 1.42f : 1.0f) +
      (key.shape == shapeGlow && key.defocuses == 0 ? 0.0f : 0.75f + thickness * 0.5f);
  sprite.reach = reach;
  return sprite;
}

// The direction of the sprite's x axis on the canvas.
Vec2 spriteAxis(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  Vec2 axis = direction(rampValue(style.ramps, rampRotation, source.emitter.at, p).x);
  if (KEY(style).align == alignNone) {
    return axis;
  }
  Vec velocity = KEY(style).align == alignLaunch
                     ? launchVelocity(source, birthOffset(source, slot, p.key), p.key)
                     : p.velocity;
  Vec2 heading = velocityOnCanvas(KEY(style), style.raster, p.position, velocity);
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
Sprite stretched(IN(DrawingKey) key, IN(Raster) raster, Particle p, Sprite sprite) {
  precise Float lived = max(Float(p.age) + raster.between, 0.0f) * raster.dt;
  precise Vec2 path =
      velocityOnCanvas(key, raster, p.position, p.velocity) * min(lived, raster.stretch);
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
  float corner =
      key.shape == shapeSquare || key.shape == shapeImage || key.defocuses != 0 ? 1.42f : 1.0f;
  precise Vec2 extent =
      Vec2(abs(sprite.stretch.x), abs(sprite.stretch.y)) * corner + Vec2(sprite.reach + 1.0f);
  return select(sprite.reach > 0.0f, extent, Vec2(0.0f));
}

// A sprite with the particle's colour, position and size, and no rotation or stretch.
Sprite plainSpriteOf(IN(Style) style, IN(Source) source, Uint slot, Particle p, Float radius) {
  DrawingKey key = KEY(style);
  Vec4 color = seenColorOf(style, source, slot, p);
  Projected point = projected(key, style.raster, p.position);
  Vec2 center = fromCorner(style.raster, point.pixel);
  precise Float shown = key.perspective != 0 ? radius * point.magnification : radius;

  Sprite sprite;
  sprite.color = paintOf(key, key.blend == blendReplace ? unpackColor(packColor(color)) : color);
  sprite.center = exactClamp(center, -1e6f, 1e6f);
  sprite.axis = Vec2(1.0f, 0.0f);
  sprite.radius = key.shape == shapePoint ? Float(0.5f) : min(shown, 16384.0f);
  sprite.reach = sprite.radius;
  sprite.cell = Float(0.0f);
  sprite.stretch = Vec2(0.0f);
  sprite.tailRadius = Float(0.0f);
  sprite.fading = Float(0.0f);
  return sprite;
}

// Widens a sprite by its blur, and dims it to keep its light. `halfLength` is that of its stretch.
Sprite defocused(IN(Style) style, Particle p, Float halfLength, Sprite sprite) {
  int shape = KEY(style).shape;
  Float blur =
      blurAt(style.raster.lens, projected(KEY(style), style.raster, p.position).magnification);
  Float radius = max(combinedRadius(sprite.radius, blur), 1e-3f);
  precise Float narrowness = sprite.radius * reciprocal(radius);
  precise Float shortness = (halfLength + sprite.radius) * reciprocal(halfLength + radius);
  bool isLine = shape == shapeRibbon || shape == shapeRing || shape == shapeCrosshair;
  precise Vec4 color = sprite.color * (isLine ? narrowness : narrowness * shortness);
  precise Float blurred = 1.0f - narrowness * narrowness;
  sprite.color = color;
  sprite.radius = radius;
  sprite.fading = shape == shapePoint ? Float(1.0f) : saturate(blurred);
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
  if (key.defocuses != 0) {
    Float halfLength = key.stretches != 0
                           ? exactLength(stretched(key, style.raster, p, sprite).stretch)
                           : Float(0.0f);
    sprite = defocused(style, p, halfLength, sprite);
  }
  bool upright = key.defocuses == 0 &&
                 (key.shape == shapePoint || (key.shape == shapeSquare && key.rotates == 0));
  sprite = upright ? snappedToPixels(sprite) : keptVisible(key, style.raster.thickness, sprite);
  if (key.stretches != 0) {
    sprite = stretched(key, style.raster, p, sprite);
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
