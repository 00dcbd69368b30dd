// How a particle looks, and where on the canvas it lands.

#pragma once

#include "shared/birthplace.glsl"
#include "shared/composite.glsl"
#include "shared/ramps.glsl"
#include "shared/sprites.glsl"

// How a layer is drawn in one frame.
struct Style {
  DrawingForm form;
  Raster raster;
  Ramps ramps;
};

// In sRGB, with straight alpha.
Vec4 colorOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  precise Vec4 color = rampValue(style.ramps, rampColor, source.emitter.at, p);
  if (FORM(style).colorFromImage != 0) {
    color = color * unpackColor(lookUp(source.colors, siteIndex(source, slot, p.key)));
  }
  Float opacity = rampValue(style.ramps, rampOpacity, source.emitter.at, p).x;
  if (FORM(style).blend == blendPremultiplied) {
    color = color * opacity;
  } else {
    color.w = color.w * opacity;
  }
  if (FORM(style).hidesHeld != 0) {
    color = select(p.age > 0, color, Vec4(0.0f));
  }
  if (FORM(style).sliced != 0) {
    color =
        select(slot >= style.raster.firstShown && slot < style.raster.endShown, color, Vec4(0.0f));
  }
  return color;
}

Vec2 onCanvas(IN(Raster) raster, Vec2 position) {
  precise Vec2 pixel =
      Vec2(raster.origin) + Vec2(raster.right) * position.x + Vec2(raster.down) * position.y;
  return pixel;
}

Bool isOnCanvas(IN(Raster) raster, Vec2 pixel) {
  return pixel.x >= 0.0f && pixel.y >= 0.0f && pixel.x < raster.canvas.x &&
         pixel.y < raster.canvas.y;
}

// A streak is samples spaced evenly back along the path, never to before the particle's birth.
Vec2 samplePlace(IN(Style) style, Particle p, int index) {
  if (FORM(style).streaks == 0) {
    return onCanvas(style.raster, p.position);
  }
  Float reach = limit(Float(p.age), 0.0f, style.raster.streakTicks);
  precise Float back = (fraction(p.key) + float(index)) * style.raster.inverseSamples * reach;
  precise Vec2 position = p.position - p.travel * back;
  return onCanvas(style.raster, position);
}

// The 8-bit weights that an adding point brings to its pixel, still to be rounded down.
Vec4 pointWeights(IN(DrawingForm) form, Vec4 color, Particle p) {
  precise Float dither = 0.01f + 0.98f * fraction((p.key << 12u) + Uint(p.age) * goldenStep);
  return levelsOf(pigment(form, color), dither);
}

// A replacing point takes its pixel unless it is wholly clear.
Bool claimsPixel(Uint colorBytes) { return colorBytes > 0xffffffu; }

// Upright squares take whole pixels, so that they keep their width wherever they stand.
Sprite snappedToPixels(Sprite sprite) {
  precise Float rounded = sprite.radius * 2.0f + 0.5f;
  precise Float radius = max(wholePart(rounded), 1.0f) * 0.5f;
  precise Vec2 corner = sprite.center - (radius - 0.5f);
  precise Vec2 center = Vec2(roundDown(corner.x), roundDown(corner.y)) + radius;
  sprite.center = center;
  sprite.radius = radius;
  sprite.reach = radius;
  return sprite;
}

// A sprite too small for the pixel grid is drawn larger and fainter, so that it never flickers.
Sprite keptVisible(IN(DrawingForm) form, float thickness, Sprite sprite) {
  float smallest = form.shape == shapeGlow ? 1.5f : form.shape == shapeImage ? 1.0f : 0.7f;
  precise Float share = sprite.radius * reciprocal(Float(smallest));
  precise Vec4 fainter = sprite.color * (share * share);
  if (form.blend != blendReplace) {
    sprite.color = select(sprite.radius < smallest, fainter, sprite.color);
  }
  sprite.radius = max(sprite.radius, smallest);
  bool cornered = form.shape == shapeSquare || form.shape == shapeImage;
  precise Float reach = sprite.radius * (cornered && form.rotates != 0 ? 1.42f : 1.0f) +
                        (form.shape == shapeGlow ? 0.0f : 0.75f + thickness * 0.5f);
  sprite.reach = reach;
  return sprite;
}

// Which way a sprite's right side points on the canvas.
Vec2 spriteAxis(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  Vec2 axis = direction(rampValue(style.ramps, rampRotation, source.emitter.at, p).x);
  if (FORM(style).align == alignNone) {
    return axis;
  }
  Vec2 velocity = FORM(style).align == alignLaunch
                      ? launchVelocity(source, birthOffset(source, slot, p.key), p.key)
                      : p.velocity;
  precise Vec2 heading =
      Vec2(style.raster.right) * velocity.x + Vec2(style.raster.down) * velocity.y;
  return select(inner(heading, heading) > 1e-8f, rotate(axis, unit(heading)), axis);
}

// A sprite that would draw nothing has a reach of 0.
Sprite spriteOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  DrawingForm form = FORM(style);
  vec2 origin = source.emitter.at;
  precise Float radius = rampValue(style.ramps, rampSize, origin, p).x *
                         randomIn(style.raster.scale, p.key, forScale) *
                         (style.raster.pixelsPerUnit * 0.5f);
  Vec4 color = colorOf(style, source, slot, p);
  Vec2 center = onCanvas(style.raster, p.position);

  Sprite sprite;
  sprite.color = pigment(form, form.blend == blendReplace ? unpackColor(packColor(color)) : color);
  sprite.center = Vec2(limit(center.x, -1e6f, 1e6f), limit(center.y, -1e6f, 1e6f));
  sprite.axis = form.rotates != 0 ? spriteAxis(style, source, slot, p) : Vec2(1.0f, 0.0f);
  sprite.radius = form.shape == shapePoint ? Float(0.5f) : min(radius, 16384.0f);
  sprite.reach = sprite.radius;
  bool upright = form.shape == shapePoint || (form.shape == shapeSquare && form.rotates == 0);
  sprite = upright ? snappedToPixels(sprite) : keptVisible(form, style.raster.thickness, sprite);

  precise Vec2 least = sprite.center - sprite.reach;
  precise Vec2 most = sprite.center + sprite.reach;
  Bool shows = isAlive(p) && most.x > 0.0f && most.y > 0.0f && least.x < style.raster.canvas.x &&
               least.y < style.raster.canvas.y &&
               (radius > 0.0f || Bool(form.shape == shapePoint)) &&
               (sprite.color.w > 0.0f || Bool(form.blend == blendPremultiplied));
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

Bounds boundsOf(Sprite sprite, vec2 canvas) {
  precise Vec2 least = sprite.center - sprite.reach + 0.5f;
  precise Vec2 most = sprite.center + sprite.reach + 0.5f;
  Bounds bounds;
  bounds.left = Int(limit(least.x, 0.0f, canvas.x));
  bounds.top = Int(limit(least.y, 0.0f, canvas.y));
  bounds.right = Int(limit(most.x, 0.0f, canvas.x));
  bounds.bottom = Int(limit(most.y, 0.0f, canvas.y));
  return bounds;
}
