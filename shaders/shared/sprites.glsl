// What a sprite puts on each pixel. Lengths are in canvas pixels.
//
// The backend supplies `form`, `drawing` and texel().

struct Sprite {
  Vec4 color;  // Premultiplied.
  Vec2 center;
  Vec2 axis;
  Float radius;
  Float reach;  // Half the side of an upright square that holds it.
};

Float edge(Float inside) {
  precise Float covered = inside + 0.5f;
  return saturate(covered);
}

Float coverage(Vec2 offset, Float radius) {
  Float across = min(abs(offset.x), abs(offset.y));
  Float along = max(abs(offset.x), abs(offset.y));
  if (form.shape == shapeGlow) {
    precise Float area = radius * radius;
    precise Float nearness = 1.0f - inner(offset, offset) * reciprocal(area);
    precise Float glow = saturate(nearness) * nearness * nearness;
    return glow;
  }
  if (form.shape == shapeDisc) {
    precise Float inside = radius - magnitude(offset);
    return edge(inside);
  }
  if (form.shape == shapeRing) {
    precise Float beyond = magnitude(offset) - radius;
    precise Float inside = drawing.thickness * 0.5f - abs(beyond);
    return edge(inside);
  }
  if (form.shape == shapeCrosshair) {
    precise Float inBar = drawing.thickness * 0.5f - across;
    precise Float inArm = radius - along;
    return edge(min(inBar, inArm));
  }
  return select(along < radius, Float(1.0f), Float(0.0f));
}

Vec4 texelAt(Int level, Int side, Int x, Int y) {
  return unpackColor(texel(level + min(max(y, 0), side - 1) * side + min(max(x, 0), side - 1)));
}

// The texture's levels are stored from 1×1 upwards, so one of side s starts at (s² - 1) / 3. This
// filters the largest that has fewer than two texels to a pixel.
Vec4 textured(Vec2 offset, Float radius) {
  precise Float finest = radius * 4.0f;
  Int side = min(Int(uintBitsToFloat(floatBitsToUint(finest) & 0x7f800000u)), drawing.textureSide);
  Int level = (side * side - 1) & 0x55555555;
  precise Vec2 place = (offset * reciprocal(radius) + 1.0f) * (Float(side) * 0.5f) - 0.5f;
  Vec2 corner = Vec2(roundDown(place.x), roundDown(place.y));
  precise Vec2 within = place - corner;
  Int x = Int(corner.x);
  Int y = Int(corner.y);
  Vec4 upper = lerp(texelAt(level, side, x, y), texelAt(level, side, x + 1, y), within.x);
  Vec4 lower = lerp(texelAt(level, side, x, y + 1), texelAt(level, side, x + 1, y + 1), within.x);
  Vec4 color = lerp(upper, lower, within.y);
  if (form.inLight != 0) {
    precise Vec4 straight = color * reciprocal(max(color.w, 1e-6f));
    color = premultiplied(decoded(Vec4(straight.x, straight.y, straight.z, color.w)));
  }
  precise Float inside = radius - max(abs(offset.x), abs(offset.y));
  precise Vec4 clipped = color * edge(inside);
  return clipped;
}

// How much of the sprite's colour reaches a pixel, channel by channel.
Vec4 spriteMask(Sprite sprite, Int x, Int y) {
  precise Vec2 offset = Vec2(Float(x), Float(y)) + 0.5f - sprite.center;
  if (form.rotates != 0) {
    offset = unrotate(offset, sprite.axis);
  }
  if (form.shape == shapeImage) {
    return textured(offset, sprite.radius);
  }
  return Vec4(coverage(offset, sprite.radius));
}

Vec4 spriteColor(Sprite sprite, Vec4 mask) {
  precise Vec4 color = sprite.color * mask;
  return color;
}

// Replacing has no soft edge: a pixel is taken or it is not.
Bool replaces(Vec4 mask) { return mask.w >= 0.5f; }

Vec4 replacement(Sprite sprite, Vec4 mask) {
  return form.shape == shapeImage ? spriteColor(sprite, mask) : sprite.color;
}

// The whole-number weights that a stamp adds. Dithering keeps faint light from rounding away.
Vec4 stampWeights(Sprite sprite, Vec4 mask, Int x, Int y) {
  Int shift = Int(floatBitsToUint(sprite.center.x) & 1023u);
  return wholePart(levelsOf(spriteColor(sprite, mask), ditherAt(x + shift, y)));
}

// What a colour adds to a premultiplied picture in the scene's space.
Vec4 pigment(Vec4 color) {
  Vec4 inSpace = form.inLight != 0 ? decoded(color) : color;
  return form.blend == blendPremultiplied ? inSpace : premultiplied(inSpace);
}
