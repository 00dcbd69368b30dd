#pragma once

#include <cstdint>
#include <vector>

#include "scene/scene.hpp"

namespace spindrift {

constexpr std::size_t maxSitePixels = std::size_t{1} << 21;
constexpr unsigned maxTextureSide = 512;
constexpr std::size_t maxFlipbookPixels = std::size_t{1} << 22;

/// The pixels of an image emitter, each listed in proportion to its density. The list's length is
/// a power of two, and any start of it covers the image evenly.
struct Sites {
  Size size;
  std::vector<std::uint32_t> places;  ///< x | y << 16
  std::vector<std::uint32_t> colors;  ///< RGBA bytes
};

/// Where a pixel's several sites lie: all at its centre, or spread over it, for an image that may
/// be shown far larger than it is.
enum class SitePlacement { centred, spread };

/// An image with nothing to emit from gives one clear site.
Sites sitesOf(const Image& image, Density density,
              SitePlacement placement = SitePlacement::centred);

constexpr double maxHeldPixels = 1 << 24;

/// Premultiplied RGBA bytes.
using Texels = std::vector<std::uint32_t>;
/// The image's, inside a clear border of one pixel.
Texels borderedTexelsOf(const Image& image);

/// A square sprite texture, premultiplied, as RGBA bytes. Its levels run from 1×1 up to side×side,
/// and a flipbook has such a run for each cell.
struct SpriteTexture {
  int side = 1;
  std::vector<std::uint32_t> texels;
};

/// The image is centred in the square and keeps its shape.
SpriteTexture spriteTextureOf(const Image& image, const Flipbook& flipbook = {});

int cellCountOf(const Flipbook& flipbook);

}  // namespace spindrift
