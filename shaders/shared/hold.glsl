// The part of an image or text that is still held, drawn as the picture itself. No number of points
// could cover every pixel of it, or give it soft edges.

#pragma once

#include "shared/composite.glsl"
#include "shared/emitters.glsl"

// The table has a clear border, which stands for all that lies outside.
Uint heldIndex(IN(Hold) hold, Int x, Int y) {
  return Uint(min(max(y, 0), hold.height - 1) * hold.width + min(max(x, 0), hold.width - 1));
}

// With straight alpha.
Vec4 heldColor(IN(Hold) hold, Table texels, Int x, Int y, Vec2 within) {
  Vec4 upper = lerp(unpackColor(lookUp(texels, heldIndex(hold, x, y))),
                    unpackColor(lookUp(texels, heldIndex(hold, x + 1, y))), within.x);
  Vec4 lower = lerp(unpackColor(lookUp(texels, heldIndex(hold, x, y + 1))),
                    unpackColor(lookUp(texels, heldIndex(hold, x + 1, y + 1))), within.x);
  precise Vec4 tinted = unpremultiplied(lerp(upper, lower, within.y)) * Vec4(hold.tint);
  return tinted;
}

// Each texel lands, and is let go, when a particle that was born there would.
Bool isHeld(IN(Hold) hold, Vec2 offset, Uint key) {
  Bool held = Bool(true);
  if (hold.landing != releaseNone) {
    held = landingDelay(hold.emitter, hold.assembly, hold.landing, offset, key) <= hold.elapsed;
  }
  if (hold.order != releaseNone) {
    held =
        held && releaseDelay(hold.emitter, hold.order, offset, key) + hold.assembly.lastLanding >=
                    hold.elapsed;
  }
  return held;
}

Vec4 withHeld(IN(DrawingKey) key, IN(Hold) hold, Table texels, Int x, Int y, Vec4 pixel) {
  precise Vec2 unlimited =
      Vec2(hold.texelOrigin) + Vec2(hold.texelRight) * Float(x) + Vec2(hold.texelDown) * Float(y);
  Vec2 place = exactClamp(unlimited, -1.0f, 1e5f);
  Vec2 corner = exactFloor(place);
  precise Vec2 within = place - corner;
  precise Vec2 local = Vec2(hold.firstTexel) + place * Vec2(hold.texelSize);
  Uint texelKey = hash(heldIndex(hold, Int(corner.x), Int(corner.y)) + hold.emitter.seed);
  Bool held = isHeld(hold, rotate(local, Vec2(hold.emitter.axis)), texelKey) && x < hold.right;
  if (!anyLane(held)) {
    return pixel;
  }
  Vec4 paint = paintOf(key, heldColor(hold, texels, Int(corner.x), Int(corner.y), within));
  return select(held && paint.w > 0.0f, composited(key, canvasWhite, pixel, paint), pixel);
}
