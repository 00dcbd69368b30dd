// Blending. "Paint" is what a layer has drawn, before it is composited onto the canvas.
// The caller truncates the canvas pixels that these functions return.

#pragma once

#include "shared/color.glsl"
#include "shared/trails.glsl"

// Converts an sRGB colour to a premultiplied one in the scene's colour space.
Vec4 paintOf(IN(DrawingKey) key, Vec4 color) {
  Vec4 inSpace = key.inLight != 0 ? decoded(color) : color;
  return key.blend == blendPremultiplied ? inSpace : premultiplied(inSpace);
}

// Replace mode adds 1 to alpha, to distinguish a written pixel from an untouched one.
Vec4 withReplaceMark(Vec4 color) {
  precise Float mark = color.w + 1.0f;
  return Vec4(color.x, color.y, color.z, mark);
}

// The Porter-Duff operator, with `cover` as the alpha of `above`.
Vec4 over(Vec4 above, Float cover, Vec4 under) {
  precise Vec4 blend = above + under * (1.0f - cover);
  return blend;
}

// `paint` is a sum of light for an additive layer, and a premultiplied colour otherwise. Zero paint
// leaves the pixel unchanged, so loops may skip it.
Vec4 composited(IN(DrawingKey) key, float gain, Vec4 pixel, Vec4 paint) {
  precise Vec4 scaled = paint * gain;
  precise Vec4 result = scaled;
  if (key.blend == blendAdd) {
    // Flash cannot store colour without alpha. Otherwise, additive light leaves alpha unchanged.
    Float cover = key.flash != 0 ? max(scaled.x, max(scaled.y, scaled.z)) : Float(0.0f);
    result = pixel + Vec4(scaled.x, scaled.y, scaled.z, cover);
  } else if (key.blend == blendReplace) {
    scaled.w = (paint.w - 1.0f) * gain;
    result = select(paint.w < 1.0f, pixel, scaled);
  } else {
    result = over(scaled, paint.w, pixel);
  }
  result = exactClamp(result, 0.0f, key.inLight != 0 ? canvasPeak : canvasWhite);
  result = result + (key.flash != 0 ? 8.0f : 0.5f);
  return key.flash != 0 ? fromFlashLevels(flashLevels(result)) : result;
}

// Composites a pixel of one canvas over that of another.
Vec4 overlaid(Vec4 above, Vec4 under) {
  precise Float cover = above.w * 2.45098039e-4f;  // 1 / white
  precise Vec4 rounded = exactClamp(over(above, cover, under), 0.0f, canvasPeak) + 0.5f;
  return rounded;
}

// The accumulator of a long exposure is purely additive, and is never clamped.
Vec4 exposed(float gain, Vec4 accumulator, Vec4 paint) {
  precise Vec4 sum = accumulator + Vec4(paint.x, paint.y, paint.z, 0.0f) * gain;
  return sum;
}
