// The operations of formulas. Every operand and result is sanitized to 0 or a magnitude from 1e-18
// to 1e18, so products cannot overflow and there are no denormals, infinities or NaNs. True is 1
// and false is 0.

#pragma once

#include "shared/noise.glsl"

Float sanitize(Float x) {
  return select(abs(x) < smallestNumber, Float(0.0f), exactClamp(x, -largestNumber, largestNumber));
}

Float negatedIf(Bool condition, Float x) { return select(condition, -x, x); }

Float upperHalf(Float x) { return uintBitsToFloat(floatBitsToUint(x) & 0xfffff000u); }

// Computes x - a·b without rounding the product, by splitting a and b into halves (Dekker).
Float productResidual(Float x, Float a, Float b) {
  precise Float lowA = a - upperHalf(a);
  precise Float lowB = b - upperHalf(b);
  precise Float rest =
      x - upperHalf(a) * upperHalf(b) - upperHalf(a) * lowB - lowA * upperHalf(b) - lowA * lowB;
  return rest;
}

Float opAdd(Float a, Float b) {
  precise Float sum = a + b;
  return sanitize(sum);
}

Float opSubtract(Float a, Float b) {
  precise Float difference = a - b;
  return sanitize(difference);
}

Float opMultiply(Float a, Float b) {
  precise Float product = a * b;
  return sanitize(product);
}

// The correction makes 6 / 3 exactly 2, which floor() and mod() depend on.
Float opDivide(Float a, Float b) {
  Float divisor = max(abs(b), smallestNumber);
  Float inverse = roughReciprocal(divisor);
  precise Float guess = a * inverse;
  precise Float quotient = guess + productResidual(a, guess, divisor) * inverse;
  return sanitize(negatedIf(b < 0.0f, quotient));
}

Float opMin(Float a, Float b) { return min(a, b); }
Float opMax(Float a, Float b) { return max(a, b); }
Float opLess(Float a, Float b) { return select(a < b, Float(1.0f), Float(0.0f)); }
Float opDiffer(Float a, Float b) { return select(a != b, Float(1.0f), Float(0.0f)); }
Float opChoose(Float condition, Float a, Float b) { return select(condition != 0.0f, a, b); }
Float opAbs(Float x) { return abs(x); }

// Every float of magnitude 2²³ or more is an integer.
Float opFloor(Float x) {
  return sanitize(
      select(abs(x) < 8388608.0f, exactFloor(exactClamp(x, -8388608.0f, 8388608.0f)), x));
}

Float opSqrt(Float x) {
  Float square = max(x, 0.0f);
  Float inverse = roughInverseSqrt(max(square, smallestNumber));
  precise Float guess = square * inverse;
  precise Float side = guess + productResidual(square, guess, guess) * inverse * 0.5f;
  return sanitize(side);
}

// The integer part goes into the exponent bits, and a Taylor series gives the rest.
Float opExp2(Float x) {
  Float power = exactClamp(x, -62.0f, 62.0f);
  precise Float shifted = power + 0.5f;
  Float whole = exactFloor(shifted);
  precise Float f = (power - whole) * 0.693147181f;
  precise Float tail = 4.16666667e-2f + f * (8.33333333e-3f + f * (1.38888889e-3f + f * 1.984e-4f));
  precise Float result = (1.0f + f * (1.0f + f * (0.5f + f * (0.166666667f + f * tail)))) *
                         uintBitsToFloat(Uint(Int(whole) + 127) << 23u);
  return sanitize(result);
}

// Adds the exponent to the series of 2·atanh((m - 1) / (m + 1)), for a mantissa m in [1/√2, √2).
Float opLog2(Float x) {
  Uint bits = floatBitsToUint(max(x, smallestNumber));
  Int exponent = Int(bits - 0x3f3504f3u) >> 23;
  Float mantissa = uintBitsToFloat(bits - (Uint(exponent) << 23u));
  precise Float above = mantissa + 1.0f;
  precise Float s = (mantissa - 1.0f) * reciprocal(above);
  precise Float ss = s * s;
  precise Float result =
      Float(exponent) +
      s * (2.88539008f + ss * (0.961796694f + ss * (0.577078016f + ss * (0.4122f + ss * 0.33f))));
  return sanitize(result);
}

// A negative base keeps its sign under an odd power, and loses it under any other.
Float opPow(Float x, Float y) {
  Float size = opExp2(opMultiply(y, opLog2(abs(x))));
  precise Float halved = y * 0.5f;
  precise Float parity = y - opFloor(halved) * 2.0f;
  Bool odd = !(parity != 1.0f);
  return sanitize(select(x != 0.0f || y <= 0.0f, negatedIf(x < 0.0f && odd, size), Float(0.0f)));
}

// Range reduction splits 2π into three parts (Cody-Waite). The first two multiply exactly.
Vec2 directionOfRadians(Float radians) {
  Float angle = exactClamp(radians, -1e7f, 1e7f);
  precise Float nearest = angle * 0.159154943f + 0.5f;
  Float periods = exactFloor(nearest);
  precise Float turns =
      (angle - periods * 6.28125f - periods * 1.93500519e-3f - periods * 3.01991598e-7f) *
      0.159154943f;
  return direction(turns);
}

Float opSin(Float x) { return sanitize(directionOfRadians(x).y); }
Float opCos(Float x) { return sanitize(directionOfRadians(x).x); }

// The angle of (x, y): the arctangent's series within 22.5° of an axis or of a diagonal.
Float opAtan(Float y, Float x) {
  Float small = min(abs(x), abs(y));
  Float large = max(abs(x), abs(y));
  precise Float bound = large * 0.414213562f;
  Bool diagonal = small > bound;
  precise Float rise = small - select(diagonal, large, Float(0.0f));
  precise Float run = large + select(diagonal, small, Float(0.0f));
  Float s = opMultiply(rise, reciprocal(max(run, smallestNumber)));
  precise Float ss = s * s;
  precise Float tail = 0.111111111f + ss * (-0.0909090909f + ss * (0.0769230769f - ss * 0.058f));
  precise Float angle =
      select(diagonal, Float(0.785398163f), Float(0.0f)) +
      s * (1.0f + ss * (-0.333333333f + ss * (0.2f + ss * (ss * tail - 0.142857143f))));
  precise Float steep = 1.57079633f - angle;
  Float ahead = select(abs(y) > abs(x), steep, angle);
  precise Float behind = 3.14159265f - ahead;
  return sanitize(negatedIf(y < 0.0f, select(x < 0.0f, behind, ahead)));
}

// The particle's key comes in two halves, because a float holds only 24 bits.
Float opRandom(Float keyHigh, Float keyLow, Float which) {
  Uint key = (Uint(Int(keyHigh)) << 16u) | Uint(Int(keyLow));
  return fraction(hash(key + hash(floatBitsToUint(which) + goldenStep)));
}

Float opNoise(Float x, Float y, Float turns) {
  precise Float phase = (turns - opFloor(turns)) * 16777216.0f;
  return sanitize(noiseAt(Vec2(exactClamp(x, -1e6f, 1e6f), exactClamp(y, -1e6f, 1e6f)), 0u,
                          Uint(Int(phase)) << 8u)
                      .value);
}
