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
