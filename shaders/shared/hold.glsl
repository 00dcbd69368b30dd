// Draws the unreleased ("held") part of an image or text emitter from the image itself. Points
// could not cover all of its pixels, or give it soft edges.

#pragma once

#include "shared/camera.glsl"
#include "shared/composite.glsl"
#include "shared/emitters.glsl"

// The texture has a transparent border, so clamping makes everything outside it transparent.
Uint heldIndex(IN(Hold) hold, Int x, Int y) {
  return Uint(min(max(y, 0), hold.height - 1) * hold.width + min(max(x, 0), hold.width - 1));
}

// Returns a colour with straight alpha.
Vec4 heldColor(IN(Hold) hold, Table texels, Int x, Int y, Vec2 within) {
  Vec4 upper = lerp(unpackColor(lookUp(texels, heldIndex(hold, x, y))),
                    unpackColor(lookUp(texels, heldIndex(hold, x + 1, y))), within.x);
  Vec4 lower = lerp(unpackColor(lookUp(texels, heldIndex(hold, x, y + 1))),
                    unpackColor(lookUp(texels, heldIndex(hold, x + 1, y + 1))), within.x);
  precise Vec4 tinted = unpremultiplied(lerp(upper, lower, within.y)) * Vec4(hold.tint);
  return tinted;
}

// A texel appears when a particle born there would land, and vanishes when it would be released.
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
  Vec2 at = withoutPerspective(hold.horizon, Vec2(Float(x), Float(y)));
  precise Vec2 unlimited =
      Vec2(hold.texelOrigin) + Vec2(hold.texelRight) * at.x + Vec2(hold.texelDown) * at.y;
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
