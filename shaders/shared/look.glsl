// Tone mapping and quantisation, which turn the canvas into the output picture.

#pragma once

#include "shared/color.glsl"

// (1 - x/8)⁸ approximates exp(-x), the response of film, and reaches exactly 0 at x = 8.
Float transmittance(Float light) {
  precise Float dark = 1.0f - min(light, 8.0f) * 0.125f;
  dark = dark * dark;
  dark = dark * dark;
  dark = dark * dark;
  return dark;
}

Float toneMapped(Float light) {
  precise Float level = 1.0f - transmittance(light);
  return encoded(level);
}

// Light past white spills into the other channels, so that a hot core whitens.
Vec4 toneMapped(Vec4 light) {
  precise Float excess = max(light.x, max(light.y, light.z)) - 1.0f;
  precise Vec4 spilled = light + max(excess, 0.0f) * 0.1f;
  return Vec4(toneMapped(spilled.x), toneMapped(spilled.y), toneMapped(spilled.z), light.w);
}

// Returns the premultiplied output colour. Alpha is at least the brightest channel, so that
// additive light survives unpremultiplying and looks the same over black.
Vec4 displayed(IN(Finish) finish, Vec4 pixel, Vec4 glow) {
  precise Vec4 picture =
      (pixel + Vec4(glow.x, glow.y, glow.z, 0.0f) * finish.glow) * 2.45098039e-4f;  // 1 / white
  precise Vec4 behind = Vec4(finish.background) * (1.0f - picture.w);
  if (finish.inLight != 0) {
    picture = toneMapped(picture);
    behind = behind * Vec4(1.0f - picture.x, 1.0f - picture.y, 1.0f - picture.z, 1.0f);
  }
  precise Vec4 sum = picture + behind;
  Vec4 color = exactClamp(sum, 0.0f, 1.0f);
  color.w = max(max(color.x, color.y), max(color.z, color.w));
  return color;
}

// Returns output levels, which the caller truncates.
Vec4 quantised(IN(Finish) finish, Vec4 color, Int x, Int y) {
  precise Vec4 levels =
      color * finish.levels + lerp(Float(0.5f), ditherAt(x, y), Float(finish.dither));
  return levels;
}
