#include "sim/sites.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/lists.hpp"
#include "base/numbers.hpp"

namespace spindrift {

namespace {

std::uint32_t packed(std::uint32_t r, std::uint32_t g, std::uint32_t b, std::uint32_t a) {
  return r | g << 8 | b << 16 | a << 24;
}

Size scaled(Size size, double factor) {
  const auto side = [&](int length) {
    return std::max(1, static_cast<int>(length * factor + 1e-9));
  };
  return {side(size.width), side(size.height)};
}

std::uint32_t lumaOf(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
  return 54 * red + 183 * green + 19 * blue;  // In 256ths of a level.
}

std::uint16_t weightOf(const std::uint8_t* pixel, Density density) {
  const std::uint32_t alpha = pixel[3];
  return density == Density::brightness ? alpha * lumaOf(pixel[0], pixel[1], pixel[2]) >> 8
         : density == Density::even     ? std::min(alpha, 1U)
                                        : alpha;
}

/// Visits pixels in Morton order, which keeps neighbours in the image close in the list.
template <class Visit>
void inZOrder(Size size, int x, int y, int side, Visit& visit) {
  constexpr int leafSide = 8;
  if (x >= size.width || y >= size.height) {
    return;
  }
  if (side > leafSide) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      inZOrder(size, x + quarter % 2 * side / 2, y + quarter / 2 * side / 2, side / 2, visit);
    }
    return;
  }
  const auto evenBits = [](int code) { return (code & 1) | (code >> 1 & 2) | (code >> 2 & 4); };
  for (int code = 0; code < side * side; ++code) {
    const int column = x + evenBits(code);
    if (const int row = y + evenBits(code >> 1); column < size.width && row < size.height) {
      visit(column, row);
    }
  }
}

/// `reversed` is `index` with its bits reversed. This gives the same for the next index.
std::size_t nextReversed(std::size_t reversed, std::size_t index, std::size_t length) {
  return reversed ^ (length - (length >> (std::countr_one(index) + 1)));
}

/// All cells have the same size. Cells that do not fit in the image are transparent.
Image cellOf(const Image& image, const Flipbook& flipbook, int index) {
  const auto padding = static_cast<int>(flipbook.padding);
  const auto cut = [&](int length, std::int64_t parts, std::int64_t part) {
    return std::pair(padding + static_cast<int>(part * std::max(length - padding, 0) / parts),
                     std::max(static_cast<int>((length - padding) / parts) - padding, 1));
  };
  const auto [left, width] = cut(image.size.width, flipbook.columns, index % flipbook.columns);
  const auto [top, height] = cut(image.size.height, flipbook.rows, index / flipbook.columns);
  Image cell({width, height});
  for (int y = 0; y < height && top + y < image.size.height && left + width <= image.size.width;
       ++y) {
    std::copy_n(image.at(left, top + y), cell.rowBytes(), cell.at(0, y));
  }
  return cell;
}

}  // namespace

std::vector<std::uint16_t> weightsOf(const Image& image, Density density) {
  std::vector<std::uint16_t> weights(image.size.area());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    weights[i] = weightOf(&image.bytes[4 * i], density);
  }
  return weights;
}

Sites sitesOf(const Image& original, Density density, SitePlacement placement, std::size_t most) {
  const double shrink = std::sqrt(real(maxSitePixels) / real(original.size.area()));
  const Image smaller = shrink < 1 ? resized(original, scaled(original.size, shrink)) : Image();
  const Image& image = shrink < 1 ? smaller : original;
  return sitesOf(image, weightsOf(image, density), placement, most);
}

Sites sitesOf(const Image& image, std::span<const std::uint16_t> weights, SitePlacement placement,
              std::size_t most) {
  std::uint64_t total = 0;
  std::size_t emitting = 0;
  for (const std::uint16_t weight : weights) {
    total += weight;
    emitting += weight > 0 ? 1 : 0;
  }
  // Several sites per pixel keep rounding errors from showing as a pattern.
  const std::size_t length = std::min(std::bit_ceil(emitting * 16), maxSitePixels);
  const int longer = std::max(image.size.width, image.size.height);
  const double perPixel = real(length) / real(std::max<std::size_t>(emitting, 1));
  const int parts = placement == SitePlacement::centred
                        ? 1
                        : std::clamp(static_cast<int>(std::sqrt(perPixel)), 1, 0x10000 / longer);
  total *= static_cast<std::uint64_t>(parts) * parts;
  // A prefix of the bit-reversed list holds every nth site of the whole.
  const std::size_t kept = std::min(length, most);
  Sites sites{{image.size.width * parts, image.size.height * parts},
              std::countr_zero(length),
              std::vector<std::uint32_t>(kept),
              std::vector<std::uint32_t>(kept)};

  std::uint64_t passed = 0;
  std::size_t listed = 0;
  std::size_t index = 0;
  auto list = [&](int x, int y) {
    const std::uint8_t* pixel = image.at(x, y);
    const std::uint64_t weight = weights[static_cast<std::size_t>(y) * image.size.width + x];
    for (int part = 0; part < parts * parts && weight > 0; ++part) {
      passed += weight;
      for (; listed * total < passed * kept; index = nextReversed(index, listed++, kept)) {
        sites.places[index] = static_cast<std::uint32_t>(x * parts + part % parts) |
                              static_cast<std::uint32_t>(y * parts + part / parts) << 16;
        sites.colors[index] = packed(pixel[0], pixel[1], pixel[2], pixel[3]);
      }
    }
  };
  inZOrder(image.size, 0, 0, static_cast<int>(std::bit_ceil(static_cast<unsigned>(longer))), list);
  return sites;
}

void recolor(Texels& texels, ImageColors colors) {
  for (std::uint32_t& texel :
       std::span(texels).first(colors == ImageColors::own ? 0 : texels.size())) {
    const std::uint32_t gray =
        colors == ImageColors::none
            ? 255
            : (lumaOf(texel & 255, texel >> 8 & 255, texel >> 16 & 255) + 128) >> 8;
    texel = packed(gray, gray, gray, texel >> 24);
  }
}

Texels borderedTexelsOf(const Image& image, ImageColors colors) {
  const std::size_t width = image.size.width + 2;
  Texels texels(width * (image.size.height + 2));
  for (int y = 0; y < image.size.height; ++y) {
    std::memcpy(&texels[(y + 1) * width + 1], image.at(0, y), image.rowBytes());
  }
  recolor(texels, colors);
  premultiply(texels);
  return texels;
}

int cellCountOf(const Flipbook& flipbook) {
  const std::int64_t all = flipbook.columns * flipbook.rows;
  return static_cast<int>(flipbook.cells > 0 ? std::min(flipbook.cells, all) : all);
}

SpriteTexture spriteTextureOf(const Image& image, const Flipbook& flipbook) {
  const int cells = cellCountOf(flipbook);
  SpriteTexture texture;
  for (int index = 0; index < cells; ++index) {
    const Image cell =
        flipbook.columns * flipbook.rows > 1 ? cellOf(image, flipbook, index) : image;
    const int longer = std::max(cell.size.width, cell.size.height);
    const auto sideLimit = static_cast<unsigned>(std::sqrt(maxFlipbookPixels / cells));
    const int side = texture.side = static_cast<int>(std::min(
        {std::bit_ceil(static_cast<unsigned>(longer)), maxTextureSide, std::bit_floor(sideLimit)}));
    const Image fitted = resized(cell, scaled(cell.size, real(side) / longer));
    Image square({side, side});
    paste(fitted, square, (side - fitted.size.width) / 2, (side - fitted.size.height) / 2);
    for (int level = 1; level <= side; level *= 2) {
      append(texture.texels, premultipliedTexelsOf(resized(square, {level, level})));
    }
  }
  return texture;
}

}  // namespace spindrift
