// How colours meet: a sprite and the paint under it, and a layer's paint and the canvas.

#pragma once

#include "shared/color.glsl"
#include "shared/trails.glsl"

// What a colour adds to a premultiplied picture in the scene's space.
Vec4 paintOf(IN(DrawingKey) key, Vec4 color) {
  Vec4 inSpace = key.inLight != 0 ? decoded(color) : color;
  return key.blend == blendPremultiplied ? inSpace : premultiplied(inSpace);
}

// A replacing colour has 1 added to its alpha, which tells it from a pixel that nothing took.
Vec4 withReplaceMark(Vec4 color) {
  precise Float mark = color.w + 1.0f;
  return Vec4(color.x, color.y, color.z, mark);
}

// Porter and Duff's operator, where `above` covers this share of what is under it.
Vec4 over(Vec4 above, Float cover, Vec4 under) {
  precise Vec4 blend = above + under * (1.0f - cover);
  return blend;
}

// `paint` is a sum of light for an adding layer, and a premultiplied colour for the others. A pixel
// with no paint stays as it is, so loops may skip it.
Vec4 composited(IN(DrawingKey) key, float gain, Vec4 pixel, Vec4 paint) {
  precise Vec4 scaled = paint * gain;
  precise Vec4 result = scaled;
  if (key.blend == blendAdd) {
    // Flash has no colour without alpha; elsewhere, added light covers nothing.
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
  return key.flash != 0 ? fromFlashLevels(flashLevels(result)) : exactTrunc(result);
}

// An accumulator holds any amount of light, and nothing covers it.
Vec4 exposed(float gain, Vec4 accumulator, Vec4 paint) {
  precise Vec4 sum = accumulator + Vec4(paint.x, paint.y, paint.z, 0.0f) * gain;
  return sum;
}
