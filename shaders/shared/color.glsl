// Colours are (red, green, blue, alpha) in x, y, z and w.

#pragma once

#include "shared/random.glsl"

// sRGB's decoding curve, as a quartic fitted to it.
Float decoded(Float c) {
  precise Float light = c * (0.05179f + c * (0.44572f + c * (0.71080f - c * 0.20831f)));
  return light;
}

// sRGB's encoding curve, fitted in powers of the square root above the linear segment.
Float encoded(Float light) {
  Float above = max(light, 0.0031308f);
  Float inverse = roughInverseSqrt(above);
  precise Float curve = -0.0057727f - 0.0012983f * inverse +
                        above * (-0.3108786f + inverse * (1.2232107f + 0.0948017f * above));
  precise Float toe = light * 12.92f;
  return select(light > 0.0031308f, curve, toe);
}

// The inverse of encoded() within a tenth of a level, which decoded() is not in the darkest tones.
// Each step corrects the light by the error, times the curve's slope.
Float exactDecoded(Float c) {
  precise Float light = decoded(c);
  precise Float slope = 0.06f + c * (0.85f + c * 1.37f);
  for (int i = 0; i < 2; ++i) {
    light = light + (c - encoded(light)) * slope;
  }
  precise Float toe = c * 0.0773993808f;
  return select(c > 0.04045f, light, toe);
}

Vec4 decoded(Vec4 c) { return Vec4(decoded(c.x), decoded(c.y), decoded(c.z), c.w); }

Vec4 premultiplied(Vec4 c) {
  precise Vec4 product = Vec4(c.x * c.w, c.y * c.w, c.z * c.w, c.w);
  return product;
}

Vec4 unpremultiplied(Vec4 c) {
  precise Vec4 straight = c * reciprocal(max(c.w, 1e-6f));
  return Vec4(straight.x, straight.y, straight.z, c.w);
}

// 8-bit levels of a colour. An `offset` of 1/2 rounds, and a random one dithers.
Vec4 levelsOf(Vec4 c, Float offset) {
  precise Vec4 scaled = c * 255.0f + offset;
  return scaled;
}

Uint packLevels(Vec4 levels) {
  return Uint(Int(levels.x) | (Int(levels.y) << 8) | (Int(levels.z) << 16) | (Int(levels.w) << 24));
}

Uint packColor(Vec4 c) { return packLevels(levelsOf(c, Float(0.5f))); }

Vec4 unpackColor(Uint bytes) {
  Vec4 levels = Vec4(Float(Int(bytes & 255u)), Float(Int((bytes >> 8u) & 255u)),
                     Float(Int((bytes >> 16u) & 255u)), Float(Int(bytes >> 24u)));
  precise Vec4 color = levels * 0.00392156886f;
  return color;
}

// A dither threshold that is uniform over any small patch of pixels. It stays away from 0 and 1, so
// that dithering leaves exact levels unchanged.
Float ditherAt(Int x, Int y) {
  precise Float threshold = 0.03f + 0.94f * fraction(Uint(x) * 0xc13fa9a9u + Uint(y) * 0x91e10da5u);
  return threshold;
}
