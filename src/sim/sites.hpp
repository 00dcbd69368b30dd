#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/scene.hpp"

namespace spindrift {

constexpr std::size_t maxSitePixels = std::size_t{1} << 21;
constexpr unsigned maxTextureSide = 512;
constexpr std::size_t maxFlipbookPixels = std::size_t{1} << 22;

/// The points of a model, or the pixels of an image in proportion to their density. The list's
/// length is a power of two, and any prefix of it covers the image evenly.
struct Sites {
  Size size;
  int lengthBits = 0;                   ///< Of the whole list. The vectors may hold only a prefix.
  std::vector<std::uint32_t> places;    ///< x | y << 16
  std::vector<std::uint32_t> colors;    ///< RGBA bytes
  std::vector<std::uint32_t> depths{};  ///< Only of a model: z | normal << 16
  double flow = 1;  ///< The share of births that happen. It is low where little of a video moves.
};

/// Spreading a pixel's sites over its area suits an image that may be shown greatly enlarged.
enum class SitePlacement { centred, spread };

/// Keeps at most the first `most` sites, which is a power of two. An image with nothing to emit
/// from gives one transparent site.
Sites sitesOf(const Image& image, Density density, SitePlacement placement = SitePlacement::centred,
              std::size_t most = maxSitePixels);

/// The same, where each pixel's weight is the number at its place in `weights`.
Sites sitesOf(const Image& image, std::span<const std::uint16_t> weights, SitePlacement placement,
              std::size_t most);
/// One weight for each pixel. A still image has no motion, so that density counts as alpha.
std::vector<std::uint16_t> weightsOf(const Image& image, Density density);

/// Leaves what `colors` keeps of each texel's colour. The texels have straight alpha.
void recolor(Texels& texels, ImageColors colors);

constexpr double maxHeldPixels = 1 << 24;

/// Premultiplies the image, and surrounds it with a transparent border of one pixel.
Texels borderedTexelsOf(const Image& image, ImageColors colors);

/// A square sprite texture, with one mip chain from 1×1 up to side×side for each flipbook cell.
struct SpriteTexture {
  int side = 1;
  std::vector<std::uint32_t> texels;
};

/// The image is centred in the square, and keeps its aspect ratio.
SpriteTexture spriteTextureOf(const Image& image, const Flipbook& flipbook = {});

int cellCountOf(const Flipbook& flipbook);

}  // namespace spindrift
