// Glow is a pyramid of ever smaller copies of the canvas, blended back up into one soft picture.

#pragma once

#include "shared/blocks.glsl"
#include "shared/exact.glsl"

// Turns the sum over a square cell of the canvas into a pixel of the first level.
Vec4 cellMean(IN(Finish) finish, Vec4 sum) {
  precise Vec4 mean = sum * (finish.inverseGlowCell * finish.inverseGlowCell);
  return mean;
}

// A binomial filter. With fewer taps, a light's glow would lean towards the centre of its pixel.
// There is no light outside a level.
Vec4 halved(Vec4 a, Vec4 b, Vec4 c, Vec4 d, Vec4 e, Vec4 f) {
  precise Vec4 mean = ((a + f) + (b + e) * 5.0f + (c + d) * 10.0f) * 0.03125f;
  return mean;
}

Int firstToHalve(Int pixel) { return pixel * 2 - (glowMargin + 2); }

// The transpose of halved(). It takes every second weight, from the three nearest pixels.
Vec4 doubled(Vec4 a, Vec4 b, Vec4 c, Int pixel) {
  Bool odd = (pixel & 1) != 0;
  precise Vec4 mean = (select(odd, a, c) + b * 10.0f + select(odd, c, a) * 5.0f) * 0.0625f;
  return mean;
}

Int firstToDouble(Int pixel) { return ((pixel + glowMargin) >> 1) - 1; }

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
