#include "image/image.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace spindrift {

namespace {

template <class Channel>
void unpremultiplyAs(Image& image) {
  constexpr std::uint64_t full = std::numeric_limits<Channel>::max();
  std::array<Channel, 4> pixel{};
  for (std::size_t at = 0; at < image.bytes.size(); at += sizeof pixel) {
    std::memcpy(pixel.data(), &image.bytes[at], sizeof pixel);
    const std::uint64_t alpha = pixel[3];
    if (alpha == 0 || alpha == full) {
      continue;
    }
    for (int channel = 0; channel < 3; ++channel) {
      pixel[channel] =
          static_cast<Channel>(std::min(full, (pixel[channel] * full + alpha / 2) / alpha));
    }
    std::memcpy(&image.bytes[at], pixel.data(), sizeof pixel);
  }
}

}  // namespace

void unpremultiply(Image& image) {
  if (image.depth == 8) {
    unpremultiplyAs<std::uint8_t>(image);
  } else {
    unpremultiplyAs<std::uint16_t>(image);
  }
}

void premultiply(Texels& texels) {
  for (std::uint32_t& texel : texels) {
    const std::uint32_t alpha = texel >> 24;
    const auto times = [&](int shift) {
      return ((texel >> shift & 255) * alpha + 127) / 255 << shift;
    };
    texel = times(0) | times(8) | times(16) | alpha << 24;
  }
}

Texels premultipliedTexelsOf(const Image& image) {
  Texels texels(image.size.area());
  std::memcpy(texels.data(), image.bytes.data(), image.bytes.size());
  premultiply(texels);
  return texels;
}

Image imageOf(const Texels& texels, Size size) {
  Image image(size);
  std::memcpy(image.bytes.data(), texels.data(), image.bytes.size());
  return image;
}

void paste(const Image& tile, Image& onto, int x, int y) {
  for (int row = 0; row < tile.size.height; ++row) {
    std::copy_n(tile.at(0, row), tile.rowBytes(), onto.at(x, y + row));
  }
}

}  // namespace spindrift
