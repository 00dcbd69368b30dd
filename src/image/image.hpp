#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/size.hpp"

namespace spindrift {

constexpr int floatDepth = 32;

/// RGBA pixels, top row first. A 16-bit channel is in the machine's byte order, and a 32-bit one is
/// a float. Decoded images have straight alpha; a backend's pictures are premultiplied.
struct Image {
  Size size;
  int depth = 8;
  std::vector<std::uint8_t> bytes;
  std::shared_ptr<const std::string> svg;  ///< The source, if this is a rasterised SVG.

  Image() = default;
  explicit Image(Size extent, int bits = 8)
      : size(extent), depth(bits), bytes(extent.area() * pixelBytes()) {}

  [[nodiscard]] std::size_t pixelBytes() const { return static_cast<std::size_t>(depth) / 2; }
  [[nodiscard]] std::size_t rowBytes() const { return size.width * pixelBytes(); }
  [[nodiscard]] std::uint8_t* at(int x, int y) { return &bytes[y * rowBytes() + x * pixelBytes()]; }
  [[nodiscard]] const std::uint8_t* at(int x, int y) const {
    return &bytes[y * rowBytes() + x * pixelBytes()];
  }
  [[nodiscard]] float* floatsAt(int x, int y) { return reinterpret_cast<float*>(at(x, y)); }
  [[nodiscard]] const float* floatsAt(int x, int y) const {
    return reinterpret_cast<const float*>(at(x, y));
  }
  bool operator==(const Image& other) const {
    return size == other.size && depth == other.depth && bytes == other.bytes;
  }
};

void unpremultiply(Image& image);

/// The pixels of an 8-bit image as one word each, with red in the low byte.
using Texels = std::vector<std::uint32_t>;

Texels premultipliedTexelsOf(const Image& image);
void premultiply(Texels& texels);
Image imageOf(const Texels& texels, Size size);

/// Resizes an 8-bit image with straight alpha, using a triangle filter.
Image resized(const Image& image, Size size);

/// Resizes more sharply than resized(): with a cubic filter, or by rasterising the SVG again.
Image resampled(const Image& image, Size size);

/// Copies `tile` with its top left corner at (x, y). It must fit, and have the same depth.
void paste(const Image& tile, Image& onto, int x, int y);

}  // namespace spindrift
