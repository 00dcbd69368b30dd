// Tone mapping and quantisation, which turn the canvas into the output picture.

#pragma once

#include "shared/composite.glsl"

// The tone curve is the response of film, 1 - (1 - x/8)⁸, encoded as sRGB. These two functions fit
// it within 0.2 of 255. Its darkest part, the toe, is a straight line.
const float toeEnd = 0.0031308f;

Float toneMappedInToe(Float light) {
  precise Float level = light * 12.9f;
  return level;
}

// The rest is fitted in powers of a rough square root, which takes one Newton step and is 1.42
// times too large. The two constants of that step are Jan Kadlec's.
Float toneMapped(Float light) {
  Float x = min(light, 4.5f);
  Float guess = uintBitsToFloat(0x5f1ffff9u - (floatBitsToUint(x) >> 1u));
  precise Float step = 2.38924456f - x * guess * guess;
  precise Float root = x * guess * step;
  precise Float level =
      guess * step * -0.00061975f - 0.01324891f +
      root * (0.88901165f + root * (-0.20234549f + root * (-0.01279572f + root * 0.0063337f)));
  return select(light > toeEnd, level, toneMappedInToe(light));
}

// Light past white spills into the other channels, so that a hot core whitens. Much of a picture is
// dark enough to skip that, and the curve.
Vec4 toneMapped(Vec4 light) {
  Float brightest = max(light.x, max(light.y, light.z));
  if (!anyLane(brightest > toeEnd)) {
    return Vec4(toneMappedInToe(light.x), toneMappedInToe(light.y), toneMappedInToe(light.z),
                light.w);
  }
  precise Float excess = brightest - 1.0f;
  precise Vec4 spilled = light + max(excess, 0.0f) * 0.1f;
  return Vec4(toneMapped(spilled.x), toneMapped(spilled.y), toneMapped(spilled.z), light.w);
}

// Returns the premultiplied output colour. Alpha is at least the brightest channel, so that
// additive light survives unpremultiplying and looks the same over black.
Vec4 displayed(IN(Finish) finish, Vec4 pixel, Vec4 glow, Vec4 background) {
  precise Vec4 picture =
      (pixel + Vec4(glow.x, glow.y, glow.z, 0.0f) * finish.glow) * 2.45098039e-4f;  // 1 / white
  precise Vec4 behind = background * (1.0f - picture.w);
  if (finish.inLight != 0) {
    picture = toneMapped(picture);
    picture = picture * Vec4(1.0f - behind.x, 1.0f - behind.y, 1.0f - behind.z, 1.0f);
  }
  precise Vec4 sum = picture + behind;
  Vec4 color = exactClamp(sum, 0.0f, 1.0f);
  color.w = max(max(color.x, color.y), max(color.z, color.w));
  return color;
}

// A plate's pixel, which is premultiplied RGBA bytes, over a colour.
Vec4 plateOver(Uint bytes, Vec4 under) {
  Vec4 above = unpackColor(bytes);
  return over(above, above.w, under);
}

// Returns output levels, which the caller truncates.
Vec4 quantised(IN(Finish) finish, Vec4 color, Int x, Int y) {
  precise Vec4 levels = color * finish.levels + (finish.dither != 0 ? ditherAt(x, y) : Float(0.5f));
  return levels;
}
