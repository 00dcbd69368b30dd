// Gradient noise on a triangular lattice. Each corner's gradient turns with `phase`, one way or the
// other, so the field evolves without drifting and repeats when the phase wraps.

#pragma once

#include "shared/random.glsl"

struct NoiseState {
  uint seed;
  uint phase;
};

struct Noise {
  Float value;  // Within about ±1.
  Vec2 slope;
};

// One corner contributes w⁴·(g·d), where w = 1/2 - |d|² reaches 0 at the cell's far side.
Noise addCorner(Noise sum, Vec2 offset, Int column, Int row, uint seed, Uint phase) {
  Uint bits = hash(Uint(column) * goldenStep + Uint(row) * 0x85ebca77u + seed);
  Vec2 gradient = direction(fraction(select((bits & 1u) != 0u, bits + phase, bits - phase)));
  precise Float room = 0.5f - exactDot(offset, offset);
  Float w = select(room > 1e-4f, room, Float(0.0f));
  Float along = exactDot(gradient, offset);
  precise Float cubed = w * w * w * 99.0f;
  precise Float value = sum.value + cubed * w * along;
  precise Vec2 slope = sum.slope + (gradient * w - offset * (8.0f * along)) * cubed;
  sum.value = value;
  sum.slope = slope;
  return sum;
}

Noise noiseAt(Vec2 point, uint seed, Uint phase) {
  const float skew = 0.366025404f;    // (√3 - 1) / 2
  const float unskew = 0.211324865f;  // (3 - √3) / 6
  precise Vec2 skewed = point + (point.x + point.y) * skew;
  Vec2 cell = exactFloor(skewed);
  precise Vec2 first = point - cell + (cell.x + cell.y) * unskew;
  Int across = select(first.x > first.y, Int(1), Int(0));
  precise Vec2 second = first - Vec2(Float(across), Float(1 - across)) + unskew;
  precise Vec2 third = first - 0.577350269f;

  Int column = Int(cell.x);
  Int row = Int(cell.y);
  Noise sum;
  sum.value = 0.0f;
  sum.slope = Vec2(0.0f);
  sum = addCorner(sum, first, column, row, seed, phase);
  sum = addCorner(sum, second, column + across, row + 1 - across, seed, phase);
  return addCorner(sum, third, column + 1, row + 1, seed, phase);
}

Vec2 curlAt(Vec2 point, uint seed, Uint phase) {
  return perpendicular(noiseAt(point, seed, phase).slope);
}

// A triangle wave of a phase, between -2³⁰ and 2³⁰.
Float swingAt(Uint phase) {
  precise Float swing = abs(Float(Int(phase))) - 1073741824.0f;
  return swing;
}

// In 3D, a corner's potential is a vector: w⁴·(g·d) along a random h. Its curl is that scalar's
// slope crossed with h. Each part of g swings with the phase.
Vec3 cornerCurl(Vec3 offset, Uint cell, Uint phase) {
  Uint a = hash(cell);
  Uint b = a * 0x2c1b3c6du;
  Uint c = a * 0x297a2d39u;
  Vec3 gradient = Vec3(swingAt(a + phase), swingAt(b - phase), swingAt(c + phase));
  Vec3 h = Vec3(Float(Int(a << 9u)), Float(Int(b << 9u)), Float(Int(c << 9u)));
  precise Float room = 0.5f - exactDot(offset, offset);
  Float w = select(room > 1e-4f, room, Float(0.0f));
  precise Vec3 slope = (gradient * w - offset * (8.0f * exactDot(gradient, offset))) * (w * w * w);
  return exactCross(slope, h);
}

const uint xStep = goldenStep;
const uint yStep = 0x85ebca77u;
const uint zStep = 0xc2b2ae3du;

// The curl of the corner that lies a step along each of the chosen axes from the cell's first.
Vec3 nextCornerCurl(Vec3 offset, Uint cell, Uint phase, Bool x, Bool y, Bool z) {
  precise Vec3 less = offset - 1.0f;
  return cornerCurl(
      Vec3(select(x, less.x, offset.x), select(y, less.y, offset.y), select(z, less.z, offset.z)),
      cell + select(x, Uint(xStep), Uint(0u)) + select(y, Uint(yStep), Uint(0u)) +
          select(z, Uint(zStep), Uint(0u)),
      phase);
}

// The lattice is of tetrahedra, whose corners follow the axes in the order of the offset's size.
Vec3 curlAt(Vec3 point, uint seed, Uint phase) {
  precise Vec3 skewed = point + (point.x + point.y + point.z) * 0.333333333f;
  Vec3 cell = Vec3(exactFloor(skewed.x), exactFloor(skewed.y), exactFloor(skewed.z));
  precise Vec3 first = point - cell + (cell.x + cell.y + cell.z) * 0.166666667f;
  precise Vec3 second = first + 0.166666667f;
  precise Vec3 third = first + 0.333333333f;
  precise Vec3 fourth = first - 0.5f;
  Bool xy = first.x >= first.y;
  Bool yz = first.y >= first.z;
  Bool xz = first.x >= first.z;
  Uint origin =
      Uint(Int(cell.x)) * xStep + Uint(Int(cell.y)) * yStep + Uint(Int(cell.z)) * zStep + seed;
  precise Vec3 sum = cornerCurl(first, origin, phase) +
                     nextCornerCurl(second, origin, phase, xy && xz, !xy && yz, !xz && !yz) +
                     nextCornerCurl(third, origin, phase, xy || xz, !xy || yz, !xz || !yz) +
                     cornerCurl(fourth, origin + (xStep + yStep + zStep), phase);
  precise Vec3 curl = sum * 6.54e-17f;  // This gives it the mean length that it has in 2D.
  return curl;
}
