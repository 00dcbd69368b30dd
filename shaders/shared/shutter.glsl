// Motion blur is the mean of a frame's sub-frames, in linear light.

#pragma once

#include "shared/look.glsl"

// A display-space canvas is not linear, so there the mean is of what it shows over the background.
Vec4 asLight(IN(Finish) finish, Vec4 pixel, Vec4 background) {
  if (finish.inLight != 0) {
    return pixel;
  }
  Vec4 shown = displayed(finish, pixel, Vec4(0.0f), background);
  return Vec4(exactDecoded(shown.x), exactDecoded(shown.y), exactDecoded(shown.z), pixel.w);
}

Vec4 withSubframe(IN(Finish) finish, IN(Subframe) subframe, Vec4 sum, Vec4 pixel, Vec4 background) {
  precise Vec4 more = asLight(finish, pixel, background) * subframe.weight;
  precise Vec4 total = subframe.isFirst != 0 ? more : sum + more;
  return total;
}

// The canvas pixel that shows as this mean. The caller truncates it.
Vec4 fromLight(IN(Finish) finish, Vec4 mean, Vec4 background) {
  precise Vec4 pixel = mean;
  if (finish.inLight == 0) {
    precise Vec4 behind = background * (canvasWhite - mean.w);
    pixel = Vec4(encoded(mean.x), encoded(mean.y), encoded(mean.z), 0.0f) * canvasWhite - behind;
    pixel.w = mean.w;
  }
  precise Vec4 rounded = exactClamp(pixel, 0.0f, canvasPeak) + 0.5f;
  return rounded;
}
