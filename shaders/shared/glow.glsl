// Glow is a pyramid of ever smaller copies of the canvas, blended back up into one soft picture.

#pragma once

#include "shared/blocks.glsl"
#include "shared/exact.glsl"

// Turns the sum over a square cell of the canvas into a pixel of the first level.
Vec4 cellMean(IN(Finish) finish, Vec4 sum) {
  precise Vec4 mean = sum * (finish.inverseGlowCell * finish.inverseGlowCell);
  return mean;
}

// Four neighbours weighted 1 3 3 1, which halves a picture without making it shimmer.
Vec4 tent(Vec4 a, Vec4 b, Vec4 c, Vec4 d) {
  precise Vec4 mean = ((a + d) + (b + c) * 3.0f) * 0.125f;
  return mean;
}

// The linear interpolation of one pixel from two pixels of a smaller picture.
struct Tap {
  Int first;
  Float share;
};

Tap tapAt(Int pixel, float inverseFactor) {
  precise Float place = (Float(pixel) + 0.5f) * inverseFactor - 0.5f;
  Float first = exactFloor(place);
  precise Float share = place - first;
  Tap tap;
  tap.first = Int(first);
  tap.share = share;
  return tap;
}
