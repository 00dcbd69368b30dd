#pragma once

#include <cairo.h>

#include <cstring>

#include "image/image.hpp"

namespace spindrift {

/// Calls draw(cairo), which must not throw, on a transparent image. The result has straight alpha.
template <class Draw>
Image drawnByCairo(Size size, Draw draw) {
  Image image(size);
  cairo_surface_t* surface =
      cairo_image_surface_create_for_data(image.bytes.data(), CAIRO_FORMAT_ARGB32, size.width,
                                          size.height, static_cast<int>(image.rowBytes()));
  cairo_t* cairo = cairo_create(surface);
  draw(cairo);
  cairo_destroy(cairo);
  cairo_surface_destroy(surface);
  for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
    std::uint32_t argb = 0;
    std::memcpy(&argb, &image.bytes[at], sizeof argb);
    for (int channel = 0; const int shift : {16, 8, 0, 24}) {
      image.bytes[at + channel++] = static_cast<std::uint8_t>(argb >> shift);
    }
  }
  unpremultiply(image);
  return image;
}

}  // namespace spindrift
