// What a sample of smoke adds to its pixel's five sums, and the paint that those sums give.

#pragma once

#include "shared/random.glsl"

const float brightestSmoke = 4.0f;
const int smokeSumCount = 5;

// A transmittance is stored as a byte, which counts sixteenths of a halving, as a float's bits do.
Uint transmittanceCode(Float transmittance, Uint dither) {
  return min((0x3f800000u - floatBitsToUint(min(transmittance, 1.0f)) + (dither >> 13u)) >> 19u,
             255u);
}

Float transmittanceOf(Uint code) { return uintBitsToFloat(0x3f800000u - (code << 19u)); }

struct SmokeSample {
  Uint color;    // A byte for the square root of each channel, and one for the transmittance.
  Uint opacity;  // 16 bits.
};

Uint smokeByte(Float light, Float dither) {
  precise Float share = exactClamp(light, 1e-6f, brightestSmoke) * (1.0f / brightestSmoke);
  precise Float level = share * coarseInverseSqrt(share) * 255.0f + dither;
  return Uint(Int(level));
}

Uint packSmokeColor(Vec3 light, Uint transmittance, Float dither) {
  return smokeByte(light.x, dither) | (smokeByte(light.y, dither) << 8u) |
         (smokeByte(light.z, dither) << 16u) | (transmittance << 24u);
}

// The weighted colour and the weight, which the caller truncates. They are below 2²⁶, so 32 lanes
// can be summed. The least weight leaves a colour to a pixel whose samples all count as hidden.
Vec4 smokeWeights(SmokeSample smoke) {
  precise Float weight =
      Float(Int(smoke.opacity)) * transmittanceOf(smoke.color >> 24u) * 1024.0f + 32.0f;
  Vec4 roots = Vec4(Float(Int(smoke.color & 255u)), Float(Int((smoke.color >> 8u) & 255u)),
                    Float(Int((smoke.color >> 16u) & 255u)), Float(255.0f));
  precise Vec4 weights = roots * roots * (weight * 1.53787005e-5f) + 0.5f;  // 1 / 255²
  return weights;
}

// A sum that has carried `carries` times out of 31 bits.
Float wideSum(Uint low, Uint carries) {
  precise Float sum = Float(Int(low)) + Float(Int(carries)) * 2147483648.0f;
  return sum;
}

// Returns a premultiplied colour.
Vec4 smokePaint(Vec4 weights, Float opacity) {
  precise Float depth = opacity * (1.0f / opticalSteps);
  precise Float cover = 1.0f - decay(depth);
  precise Vec4 color = weights * (roughReciprocal(max(weights.w, 1.0f)) * cover * brightestSmoke);
  return select(opacity > 0.0f, Vec4(color.x, color.y, color.z, cover), Vec4(0.0f));
}
