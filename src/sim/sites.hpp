#pragma once

#include <cstdint>
#include <vector>

#include "scene/scene.hpp"

namespace spindrift {

constexpr std::size_t maxSitePixels = std::size_t{1} << 21;
constexpr unsigned maxTextureSide = 512;

/// The pixels of an image emitter, each listed in proportion to its density. The list's length is
/// a power of two, and any start of it covers the image evenly.
struct Sites {
  Size size;
  std::vector<std::uint32_t> places;  ///< x | y << 16
  std::vector<std::uint32_t> colors;  ///< RGBA bytes
};

/// An image with nothing to emit from gives one clear site.
Sites sitesOf(const Image& image, Density density);

/// A square sprite texture, premultiplied, as RGBA bytes. Its levels run from 1×1 up to side×side.
struct SpriteTexture {
  int side = 1;
  std::vector<std::uint32_t> texels;
};

/// The image is centred in the square and keeps its shape.
SpriteTexture spriteTextureOf(const Image& image);

}  // namespace spindrift
