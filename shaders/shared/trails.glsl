// The canvas holds premultiplied colours as whole numbers, with white at canvasWhite. Flash's 8-bit
// arithmetic is the same with every value a multiple of 16.

#pragma once

#include "shared/blocks.glsl"
#include "shared/exact.glsl"

Vec4 flashLevels(Vec4 pixel) {
  precise Vec4 levels = pixel * 0.0625f;
  return exactTrunc(levels);
}

Vec4 fromFlashLevels(Vec4 levels) {
  precise Vec4 pixel = levels * 16.0f;
  return pixel;
}

// One pass of the box blur, from the sum of the pixels inside the box and of the two at its ends.
// Flash floors; the nudge keeps an exact quotient from landing just below its whole number.
Vec4 blurred(IN(Fading) fading, Vec4 inside, Vec4 ends) {
  precise Vec4 mean =
      (inside + ends * fading.endWeight) * fading.inverseWidth + (fading.flash != 0 ? 0.01f : 0.5f);
  return fading.flash != 0 ? fromFlashLevels(flashLevels(mean)) : exactTrunc(mean);
}

// Flash lowers alpha by a step, and rescales each colour as floor(max(c·a' - 1, 0) / a).
Vec4 flashFaded(IN(Fading) fading, Vec4 pixel) {
  Vec4 levels = flashLevels(pixel);
  precise Float lowered = levels.w - fading.alphaStep;
  Float alpha = max(lowered, 0.0f);
  precise Vec4 scaled = (levels * alpha - 0.5f) * reciprocal(max(levels.w, 1.0f));
  Vec4 color = exactTrunc(scaled);
  return fromFlashLevels(Vec4(color.x, color.y, color.z, alpha));
}

// Rounding down takes at least one step from any pixel, so a trail ends at exactly nothing.
// Under steady light it could settle on any of several values, depending on its past. The changing
// dither shakes it loose, so that a seek finds the same picture.
Vec4 faded(IN(Fading) fading, Vec4 pixel) {
  if (fading.flash != 0) {
    return flashFaded(fading, pixel);
  }
  precise Vec4 kept = pixel * fading.keep - fading.dither;
  return exactTrunc(kept);
}
