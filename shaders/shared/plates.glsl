// Pastes a backdrop or an overlay onto a plate. A plate is an 8-bit picture that lies behind or in
// front of the particles, and takes no tone mapping, glow or trails.

#pragma once

#include "shared/camera.glsl"
#include "shared/composite.glsl"

Uint pastedTexel(IN(Paste) paste, Table texels, Int x, Int y) {
  Int index = min(max(y, 0), paste.height - 1) * paste.width + min(max(x, 0), paste.width - 1);
  return lookUp(texels, Uint(index));
}

// The share of a pixel that lies within the image along one of its axes.
Float coverageAlong(Float place, int length, float texelSize) {
  precise Float inside = min(place, float(length) - place) * texelSize + 0.5f;
  return saturate(inside);
}

Vec4 pastedColor(IN(Paste) paste, Table texels, Int x, Int y) {
  // The plate's corner is added first, which is exact, so all tiles of a print round alike.
  precise Vec2 pixel = Vec2(Float(x), Float(y)) + Vec2(paste.corner);
  pixel = withoutPerspective(paste.horizon, pixel);
  precise Vec2 unlimited =
      Vec2(paste.texelOrigin) + Vec2(paste.texelRight) * pixel.x + Vec2(paste.texelDown) * pixel.y;
  Vec2 place = exactClamp(unlimited, -1e5f, 1e5f);
  if (paste.aligned != 0) {
    return unpackColor(pastedTexel(paste, texels, Int(place.x), Int(place.y)));
  }
  precise Vec2 between = place - 0.5f;
  Vec2 corner = exactFloor(between);
  precise Vec2 within = between - corner;
  Int column = Int(corner.x);
  Int row = Int(corner.y);
  Uint upperLeft = pastedTexel(paste, texels, column, row);
  Uint upperRight = pastedTexel(paste, texels, column + 1, row);
  Uint lowerLeft = pastedTexel(paste, texels, column, row + 1);
  Uint lowerRight = pastedTexel(paste, texels, column + 1, row + 1);
  // Most of a title is transparent.
  if (!anyLane((upperLeft | upperRight | lowerLeft | lowerRight) != 0u)) {
    return Vec4(0.0f);
  }
  Vec4 upper = lerp(unpackColor(upperLeft), unpackColor(upperRight), within.x);
  Vec4 lower = lerp(unpackColor(lowerLeft), unpackColor(lowerRight), within.x);
  precise Vec4 color =
      lerp(upper, lower, within.y) * (coverageAlong(place.x, paste.width, paste.texelSize.x) *
                                      coverageAlong(place.y, paste.height, paste.texelSize.y));
  return color;
}

Uint pasted(IN(Paste) paste, Table texels, Int x, Int y, Uint under) {
  precise Vec4 paint = pastedColor(paste, texels, x, y) * Vec4(paste.tint);
  if (!anyLane(paint.w > 0.0f)) {
    return under;
  }
  return packColor(exactClamp(over(paint, paint.w, unpackColor(under)), 0.0f, 1.0f));
}
