// Resamples a canvas, for the trails' feedback and for the kaleidoscope.

#pragma once

#include "shared/blocks.glsl"
#include "shared/exact.glsl"

// Reflects a point that lies in front of a mirror through the origin.
Vec2 behindMirror(Vec2 point, vec4 normal) {
  Vec2 outwards = Vec2(normal.x, normal.y);
  precise Vec2 reflected = point - outwards * (max(exactDot(point, outwards), 0.0f) * 2.0f);
  return reflected;
}

Vec2 sourceOf(IN(Warp) warp, Int x, Int y) {
  precise Vec2 offset = Vec2(Float(x), Float(y)) - Vec2(warp.center);
  for (int i = 0; i < warp.mirrorCount; ++i) {
    offset = behindMirror(offset, warp.mirrors[i]);
  }
  precise Vec2 moved = Vec2(warp.right) * offset.x + Vec2(warp.down) * offset.y;
  Vec2 within = Vec2(exactClamp(moved.x, -warp.reach.x, warp.reach.x),
                     exactClamp(moved.y, -warp.reach.y, warp.reach.y));
  precise Vec2 place = within * 2.0f - moved + Vec2(warp.origin);
  return exactClamp(place, -1e5f, 1e5f);
}

// The weight of a sample, which is 0 outside [first, end).
Float weightWithin(Int index, int first, int end, Float weight) {
  return select(min(index - first, end - 1 - index) < 0, Float(0.0f), weight);
}

Vec4 rowAt(IN(Warp) warp, CanvasPixels source, Int x, Int y, Float left, Float right) {
  Int column = min(max(x, warp.left - 1), warp.end - 1);
  Int row = min(max(y, warp.top), warp.bottom - 1);
  PixelPair pair = pixelPairAt(source, column, row);
  precise Vec4 mean = pair.left * left + pair.right * right;
  return mean;
}

// The caller truncates the result.
Vec4 warped(IN(Warp) warp, CanvasPixels source, Int x, Int y) {
  Vec2 place = sourceOf(warp, x, y);
  Vec2 corner = exactFloor(place);
  precise Vec2 share = place - corner;
  precise Vec2 rest = Vec2(1.0f) - share;
  Int column = Int(corner.x);
  Int row = Int(corner.y);
  Float left = weightWithin(column, warp.left, warp.end, rest.x);
  Float right = weightWithin(column + 1, warp.left, warp.end, share.x);
  precise Vec4 mean = rowAt(warp, source, column, row, left, right) *
                          weightWithin(row, warp.top, warp.bottom, rest.y) +
                      rowAt(warp, source, column, row + 1, left, right) *
                          weightWithin(row + 1, warp.top, warp.bottom, share.y) +
                      0.5f;
  return mean;
}
