// Computes a sprite's colour at each pixel. Lengths are in canvas pixels.

#pragma once

#include "shared/color.glsl"

struct Sprite {
  Vec4 color;  // Premultiplied.
  Vec2 center;
  Vec2 axis;  // For a ribbon segment, the slopes of the joints at its tail and its head.
  Float radius;
  Float reach;  // Half the side of its bounding square, before stretching.
  Float cell;
  Vec2 stretch;  // From the centre to the head.
  Float tailRadius;
  // A ribbon's head is 1 + `fading` times as opaque as its centre. Any other shape gives way to
  // the lens's disc by this much.
  Float fading;
};

// This slope marks a free end of a ribbon.
const float noJoint = 100.0f;

// A smaller sprite would flicker on the pixel grid.
float smallestRadius(int shape) {
  return shape == shapeGlow ? 1.5f : shape == shapeImage ? 1.0f : 0.7f;
}

struct Brush {
  DrawingKey key;
  Raster raster;
  Table texels;
};

Float edge(Float inside) {
  precise Float covered = inside + 0.5f;
  return saturate(covered);
}

Float coverage(IN(Brush) brush, Vec2 offset, Float radius) {
  Float across = min(abs(offset.x), abs(offset.y));
  Float along = max(abs(offset.x), abs(offset.y));
  if (KEY(brush).shape == shapeGlow) {
    precise Float area = radius * radius;
    precise Float nearness = 1.0f - exactDot(offset, offset) * reciprocal(area);
    precise Float glow = saturate(nearness) * nearness * nearness;
    return glow;
  }
  if (KEY(brush).shape == shapeDisc) {
    precise Float inside = radius - exactLength(offset);
    return edge(inside);
  }
  if (KEY(brush).shape == shapeRing) {
    precise Float beyond = exactLength(offset) - radius;
    precise Float inside = brush.raster.thickness * 0.5f - abs(beyond);
    return edge(inside);
  }
  if (KEY(brush).shape == shapeCrosshair) {
    precise Float inBar = brush.raster.thickness * 0.5f - across;
    precise Float inArm = radius - along;
    return edge(min(inBar, inArm));
  }
  if (KEY(brush).stretches != 0) {
    precise Float inside = radius - along;
    return edge(inside);
  }
  return select(along < radius, Float(1.0f), Float(0.0f));
}

Vec4 texelAt(Table texels, Int level, Int side, Int x, Int y) {
  Int index = level + min(max(y, 0), side - 1) * side + min(max(x, 0), side - 1);
  return unpackColor(lookUp(texels, Uint(index)));
}

// Mip levels are stored from 1×1 upwards, so the level of side s starts at (s² - 1) / 3. This
// filters the largest level that has fewer than two texels per pixel.
Vec4 textured(IN(Brush) brush, Vec2 offset, Float radius, Float cell) {
  precise Float finest = radius * 4.0f;
  Int side =
      min(Int(uintBitsToFloat(floatBitsToUint(finest) & 0x7f800000u)), brush.raster.textureSide);
  Int level = (side * side - 1) & 0x55555555;
  level = level + Int(cell) * brush.raster.cellTexels;
  precise Vec2 place = (offset * reciprocal(radius) + 1.0f) * (Float(side) * 0.5f) - 0.5f;
  Vec2 corner = exactFloor(place);
  precise Vec2 within = place - corner;
  Int x = Int(corner.x);
  Int y = Int(corner.y);
  Vec4 upper = lerp(texelAt(brush.texels, level, side, x, y),
                    texelAt(brush.texels, level, side, x + 1, y), within.x);
  Vec4 lower = lerp(texelAt(brush.texels, level, side, x, y + 1),
                    texelAt(brush.texels, level, side, x + 1, y + 1), within.x);
  Vec4 color = lerp(upper, lower, within.y);
  if (KEY(brush).inLight != 0) {
    color = premultiplied(decoded(unpremultiplied(color)));
  }
  precise Float inside = radius - max(abs(offset.x), abs(offset.y));
  precise Vec4 clipped = color * edge(inside);
  return clipped;
}

// The shape's mean over its disc.
Vec4 meanMask(IN(Brush) brush, Sprite sprite, Float radius) {
  const float squareOverDisc = 1.27323954f;
  int shape = KEY(brush).shape;
  precise Float line = brush.raster.thickness * reciprocal(radius);
  precise Vec4 mean = Vec4(shape == shapeGlow        ? Float(0.25f)
                           : shape == shapeDisc      ? Float(1.0f)
                           : shape == shapeRing      ? line * 2.0f
                           : shape == shapeCrosshair ? line * squareOverDisc
                                                     : Float(squareOverDisc));
  if (shape == shapeImage) {
    Vec4 texel =
        texelAt(brush.texels, Int(sprite.cell) * brush.raster.cellTexels, Int(1), Int(0), Int(0));
    mean =
        mean * (KEY(brush).inLight != 0 ? premultiplied(decoded(unpremultiplied(texel))) : texel);
  }
  return mean;
}

// The lens's disc, with the light of the shape. Its edge is softest where the shape and the blur
// are of one size, and is linear in the squared distance, which leaves its area exactly πr².
Vec4 bokehMask(IN(Brush) brush, Sprite sprite, Vec2 offset, Float radius) {
  precise Float rim = 1.0f + 2.0f * radius * sprite.fading * (1.0f - sprite.fading);
  precise Float width = 2.0f * radius * min(rim, radius);
  precise Float inside = (radius * radius - exactDot(offset, offset)) * roughReciprocal(width);
  precise Vec4 mask = meanMask(brush, sprite, radius) * edge(inside);
  return mask;
}

Vec4 sharpMask(IN(Brush) brush, Sprite sprite, Vec2 offset, Float radius) {
  if (KEY(brush).rotates != 0) {
    offset = unrotate(offset, sprite.axis);
  }
  if (KEY(brush).shape == shapeImage) {
    return textured(brush, offset, radius, sprite.cell);
  }
  return Vec4(coverage(brush, offset, radius));
}

Vec4 shapeMask(IN(Brush) brush, Sprite sprite, Vec2 offset, Float radius) {
  Vec4 sharp = sharpMask(brush, sprite, offset, radius);
  return KEY(brush).defocuses != 0
             ? lerp(sharp, bokehMask(brush, sprite, offset, radius), sprite.fading)
             : sharp;
}

struct StrokeWidth {
  Float radius;
  Float share;  // Below 1 where the stroke is widened to the smallest radius, to dim it.
};

StrokeWidth strokeWidthAt(IN(Brush) brush, Sprite sprite, Float place) {
  precise Float towardsHead = place * 0.5f + 0.5f;
  Float radius = lerp(sprite.tailRadius, sprite.radius, saturate(towardsHead));
  StrokeWidth width;
  width.radius = max(radius, smallestRadius(KEY(brush).shape));
  precise Float share = radius * reciprocal(width.radius);
  width.share = share;
  return width;
}

// Stretches the shape along its heading. The side edges stay antialiased over one pixel.
Vec4 streakMask(IN(Brush) brush, Sprite sprite, Vec2 offset) {
  Vec2 heading = exactNormalize(sprite.stretch);
  Float along = exactDot(offset, heading);
  precise Float halfLength = exactDot(sprite.stretch, heading) + sprite.radius + 0.5f;
  precise Float place = along * reciprocal(halfLength);
  StrokeWidth width = strokeWidthAt(brush, sprite, place);
  precise Vec2 squeezed = offset + heading * (place * (width.radius + 0.5f) - along);
  precise Vec4 mask = shapeMask(brush, sprite, squeezed, width.radius) * width.share;
  return mask;
}

// Neighbouring segments meet at a mitre, so each pixel is drawn once. The mitre is offset slightly
// from pixel centres, where rounding would decide which segment owns the pixel.
Vec4 ribbonMask(IN(Brush) brush, Sprite sprite, Vec2 offset) {
  Vec2 heading = exactNormalize(sprite.stretch);
  Float halfLength = max(exactDot(sprite.stretch, heading), 1e-6f);
  Vec2 local = unrotate(offset, heading);
  precise Float pastTail = local.x + halfLength + local.y * sprite.axis.x;
  precise Float pastHead = local.x - halfLength + local.y * sprite.axis.y;
  Bool owned = (sprite.axis.x >= noJoint || pastTail >= 0.0137f) &&
               (sprite.axis.y >= noJoint || pastHead < 0.0137f);

  Float nearest = min(max(local.x, -halfLength), halfLength);
  precise Float place = nearest * reciprocal(halfLength);
  StrokeWidth width = strokeWidthAt(brush, sprite, place);
  precise Vec2 away = Vec2(local.x - nearest, local.y);
  precise Float inside = width.radius - exactLength(away) + 0.5f;
  precise Float rim = 1.0f + width.radius * brush.raster.softness;
  precise Float depth = inside * reciprocal(rim);
  Float linear = saturate(depth);
  precise Float soft = linear * linear * (3.0f - 2.0f * linear);
  precise Float covered = soft * width.share * (1.0f + sprite.fading * place);
  return Vec4(select(owned, covered, Float(0.0f)));
}

// How much of the sprite's colour reaches a pixel, channel by channel.
Vec4 spriteMask(IN(Brush) brush, Sprite sprite, Int x, Int y) {
  precise Vec2 offset = Vec2(Float(x), Float(y)) + 0.5f - sprite.center;
  if (KEY(brush).shape == shapeRibbon) {
    return ribbonMask(brush, sprite, offset);
  }
  return KEY(brush).stretches != 0 ? streakMask(brush, sprite, offset)
                                   : shapeMask(brush, sprite, offset, sprite.radius);
}

Vec4 spriteColor(Sprite sprite, Vec4 mask) {
  precise Vec4 color = sprite.color * mask;
  return color;
}

// Replace mode has no antialiasing, so it thresholds the coverage.
Bool replaces(Vec4 mask) { return mask.w >= 0.5f; }

Vec4 replacement(IN(Brush) brush, Sprite sprite, Vec4 mask) {
  return KEY(brush).shape == shapeImage ? spriteColor(sprite, mask) : sprite.color;
}

// A stamp adds the integer parts of these weights. Dithering keeps faint light from rounding away.
Vec4 stampWeights(vec2 corner, Sprite sprite, Vec4 mask, Int x, Int y) {
  precise Float center = sprite.center.x + corner.x;
  Int shift = Int(floatBitsToUint(center) & 1023u) + int(corner.x);
  return levelsOf(spriteColor(sprite, mask), ditherAt(x + shift, y + int(corner.y)));
}
