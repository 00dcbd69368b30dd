// Lays one drawn layer on the canvas.
//
// The backend supplies `form` and `drawing`.

// A replacing colour has 1 added to its alpha, which tells it from a pixel that nothing took.
Vec4 taken(Vec4 color) {
  precise Float mark = color.w + 1.0f;
  return Vec4(color.x, color.y, color.z, mark);
}

// `paint` is a sum of light for an adding layer, and a premultiplied colour for the others.
Vec4 composited(Vec4 pixel, Vec4 paint) {
  precise Vec4 scaled = paint * drawing.gain;
  precise Vec4 result = scaled;
  if (form.blend == blendAdd) {
    // Flash has no colour without alpha; elsewhere, added light covers nothing.
    Float cover = form.flash != 0 ? max(scaled.x, max(scaled.y, scaled.z)) : Float(0.0f);
    result = pixel + Vec4(scaled.x, scaled.y, scaled.z, cover);
  } else if (form.blend == blendReplace) {
    scaled.w = (paint.w - 1.0f) * drawing.gain;
    result = select(paint.w < 1.0f, pixel, scaled);
  } else {
    result = scaled + pixel * (1.0f - paint.w);
  }
  result = limit(result, 0.0f, form.inLight != 0 ? canvasPeak : canvasWhite);
  result = result + (form.flash != 0 ? 8.0f : 0.5f);
  return form.flash != 0 ? fromFlashLevels(flashLevels(result)) : wholePart(result);
}
