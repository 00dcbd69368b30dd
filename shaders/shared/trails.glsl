// Blurs and fades the trails. The canvas holds premultiplied integer colours, with white at
// canvasWhite. Flash's 8-bit arithmetic is emulated by keeping every value a multiple of 16.
//
// blurred() and faded() leave the last truncation to the caller, which needs integers anyway.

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

// One pass of the box blur, from the sums of the pixels inside the box and at its two ends. Flash
// rounds down, so 0.01 is added to keep an exact quotient from falling just below its integer.
Vec4 blurred(IN(Fading) fading, Vec4 inside, Vec4 ends) {
  precise Vec4 mean =
      (inside + ends * fading.endWeight) * fading.inverseWidth + (fading.flash != 0 ? 0.01f : 0.5f);
  return fading.flash != 0 ? fromFlashLevels(flashLevels(mean)) : mean;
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

// Truncation lowers every pixel by at least one step, so a trail ends at exactly zero. Under steady
// light, a pixel could settle on any of several values, depending on its history. The changing
// dither removes that dependence, so that a seek gives the same picture as playing.
Vec4 faded(IN(Fading) fading, Vec4 pixel) {
  if (fading.flash != 0) {
    return flashFaded(fading, pixel);
  }
  precise Vec4 kept = pixel * fading.keep - fading.dither;
  return kept;
}
