// Arithmetic that gives the same bits everywhere. Drivers may round division, roots and
// trigonometry as they like, so these are built from sums and products alone.
//
// Capitalised types hold one value per particle or pixel; lower-case ones are the same for all.
// Arithmetic always ends in a `precise` variable of its own function, which forbids fusing it.

#pragma once

const uint goldenStep = 0x9e3779b9u;
const float tau = 6.28318531f;

Float lerp(Float a, Float b, Float t) {
  precise Float blend = a + (b - a) * t;
  return blend;
}

Vec2 lerp(Vec2 a, Vec2 b, Float t) { return Vec2(lerp(a.x, b.x, t), lerp(a.y, b.y, t)); }

Vec4 lerp(Vec4 a, Vec4 b, Float t) {
  return Vec4(lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t), lerp(a.w, b.w, t));
}

Float exactClamp(Float x, float least, float most) { return min(max(x, least), most); }

Vec2 exactClamp(Vec2 v, float least, float most) {
  return Vec2(exactClamp(v.x, least, most), exactClamp(v.y, least, most));
}

Vec4 exactClamp(Vec4 v, float least, float most) {
  return Vec4(exactClamp(v.x, least, most), exactClamp(v.y, least, most),
              exactClamp(v.z, least, most), exactClamp(v.w, least, most));
}

Float saturate(Float x) { return exactClamp(x, 0.0f, 1.0f); }

// Some compilers fold these conversions into trunc(), which can give -0 where they give 0.
Float exactTrunc(Float x) { return Float(Int(x)); }

Vec4 exactTrunc(Vec4 v) {
  return Vec4(exactTrunc(v.x), exactTrunc(v.y), exactTrunc(v.z), exactTrunc(v.w));
}

Float exactFloor(Float x) {
  Float whole = exactTrunc(x);
  precise Float below = whole - 1.0f;
  return select(whole > x, below, whole);
}

Vec2 exactFloor(Vec2 v) { return Vec2(exactFloor(v.x), exactFloor(v.y)); }

Float exactDot(Vec2 a, Vec2 b) {
  precise Float product = a.x * b.x + a.y * b.y;
  return product;
}

// A quarter turn, clockwise on a screen whose y points down.
Vec2 perpendicular(Vec2 v) { return Vec2(-v.y, v.x); }

Vec2 rotate(Vec2 v, Vec2 axis) {
  precise Vec2 turned = axis * v.x + perpendicular(axis) * v.y;
  return turned;
}

Vec2 unrotate(Vec2 v, Vec2 axis) {
  return Vec2(exactDot(v, axis), exactDot(v, perpendicular(axis)));
}

// 1/x for x > 0, within seven parts in a million. Subtracting the bits from a constant gives a
// first guess within 5%, and each Newton step squares the error.
Float roughReciprocal(Float x) {
  precise Float y = uintBitsToFloat(0x7ef311c7u - floatBitsToUint(x));
  y = y * (2.0f - x * y);
  y = y * (2.0f - x * y);
  return y;
}

Float reciprocal(Float x) {
  precise Float y = roughReciprocal(x);
  y = y * (2.0f - x * y);
  return y;
}

// x modulo n, for x >= 0. The first quotient can be off by hundreds, and the second by one.
Int remainder(Int x, int n, float inverse) {
  for (int pass = 0; pass < 2; ++pass) {
    precise Float quotient = Float(x) * inverse;
    x = x - Int(quotient) * n;
  }
  x = select(x < 0, x + n, x);
  return select(x >= n, x - n, x);
}

// 1/sqrt(x) for x > 0, within two parts in a thousand.
Float coarseInverseSqrt(Float x) {
  precise Float y = uintBitsToFloat(0x5f375a86u - (floatBitsToUint(x) >> 1u));
  y = y * (1.5f - 0.5f * x * y * y);
  return y;
}

// The same, within five parts in a million.
Float roughInverseSqrt(Float x) {
  precise Float y = coarseInverseSqrt(x);
  y = y * (1.5f - 0.5f * x * y * y);
  return y;
}

// 1/sqrt(x) to full precision, and finite at 0.
Float exactInverseSqrt(Float x) {
  Float positive = max(x, 1e-20f);
  precise Float y = roughInverseSqrt(positive);
  y = y * (1.5f - 0.5f * positive * y * y);
  return y;
}

Float exactSqrt(Float x) {
  precise Float y = x * exactInverseSqrt(x);
  return y;
}

Float exactLength(Vec2 v) { return exactSqrt(exactDot(v, v)); }

// The zero vector stays zero.
Vec2 exactNormalize(Vec2 v) {
  precise Vec2 scaled = v * exactInverseSqrt(exactDot(v, v));
  return scaled;
}

// (cos, sin) of an angle in turns: Taylor series around the nearest axis.
Vec2 direction(Float turns) {
  precise Float shifted = turns * 4.0f + 0.5f;
  Float quarters = exactFloor(shifted);
  precise Float x = (turns - quarters * 0.25f) * tau;
  precise Float xx = x * x;
  precise Float s = x + x * xx * (-0.166666667f + xx * (8.33333e-3f + xx * -1.9587e-4f));
  precise Float c = 1.0f + xx * (-0.5f + xx * (4.16666e-2f + xx * (-1.38884e-3f + xx * 2.446e-5f)));
  Int quadrant = Int(quarters);
  Vec2 turned = select((quadrant & 1) != 0, Vec2(-s, c), Vec2(c, s));
  return select((quadrant & 2) != 0, -turned, turned);
}

// e^-x for x >= 0, within 0.001: a Taylor series for an eighth of x, squared three times.
Float decay(Float x) {
  precise Float t = min(x, 16.0f) * 0.125f;
  precise Float series = 1.0f + t * (1.0f + t * (0.5f + t * 0.18f));
  precise Float y = reciprocal(series);
  y = y * y;
  y = y * y;
  y = y * y;
  return y;
}

Float signOf(Float x) { return select(x < 0.0f, Float(-1.0f), Float(1.0f)); }

// Keeps state finite, and clear of the denormals that GPUs flush and CPUs keep.
Float flushTiny(Float x) { return select(abs(x) < 1e-6f, Float(0.0f), exactClamp(x, -1e6f, 1e6f)); }

Vec2 flushTiny(Vec2 v) { return Vec2(flushTiny(v.x), flushTiny(v.y)); }
