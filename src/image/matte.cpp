#include "image/matte.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

namespace {

/// JPEG noise moves a background up to about this far from its true colour.
constexpr int keyTolerance = 14;
/// A pixel that borders the background and is closer to its colour than this counts as JPEG
/// ringing, not as a pale logo.
constexpr int ringingDistance = 110;
/// The width of an antialiased edge, in pixels.
constexpr int edgeWidth = 2;

int levelOf(KeyColor keyColor) { return keyColor == KeyColor::white ? 255 : 0; }

int distanceFrom(KeyColor keyColor, const std::uint8_t* pixel) {
  const int level = levelOf(keyColor);
  return std::max(
      {std::abs(pixel[0] - level), std::abs(pixel[1] - level), std::abs(pixel[2] - level)});
}

/// A pixel near the background is a mix of the key colour and the most distinct colour nearby. Any
/// other pixel is fully covered.
double coverageAt(const std::vector<std::uint8_t>& distances, Size size, int x, int y) {
  const auto at = [&](int column, int row) {
    return distances[static_cast<std::size_t>(row) * size.width + column];
  };
  if (at(x, y) <= keyTolerance) {
    return 0;
  }
  std::uint8_t least = 255;
  std::uint8_t most = ringingDistance;
  for (int row = std::max(y - edgeWidth, 0); row <= std::min(y + edgeWidth, size.height - 1);
       ++row) {
    for (int column = std::max(x - edgeWidth, 0); column <= std::min(x + edgeWidth, size.width - 1);
         ++column) {
      least = std::min(least, at(column, row));
      most = std::max(most, at(column, row));
    }
  }
  return least <= keyTolerance
             ? static_cast<double>(at(x, y) - keyTolerance) / (most - keyTolerance)
             : 1;
}

bool hasOnlyAlpha(const Image& image, std::uint8_t level) {
  for (std::size_t alpha = 3; alpha < image.bytes.size(); alpha += 4) {
    if (image.bytes[alpha] != level) {
      return false;
    }
  }
  return true;
}

}  // namespace

Image keyedOut(Image image, KeyColor keyColor) {
  if (keyColor == KeyColor::none) {
    return image;
  }
  image.svg.reset();
  std::vector<std::uint8_t> distances(image.size.area());
  for (std::size_t i = 0; i < distances.size(); ++i) {
    distances[i] = image.bytes[4 * i + 3] == 0 ? 0 : distanceFrom(keyColor, &image.bytes[4 * i]);
  }
  const int level = levelOf(keyColor);
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const double coverage = coverageAt(distances, image.size, x, y);
      std::uint8_t* pixel = image.at(x, y);
      for (int i = 0; i < 3 && coverage > 0 && coverage < 1; ++i) {
        pixel[i] = std::clamp<long>(std::lround(level + (pixel[i] - level) / coverage), 0, 255);
      }
      pixel[3] = std::lround(pixel[3] * coverage);
    }
  }
  return image;
}

KeyColor keyColorOf(const Image& image) {
  const auto [width, height] = image.size;
  for (const KeyColor keyColor : {KeyColor::white, KeyColor::black}) {
    const auto isKeyColor = [&](int x, int y) {
      return image.at(x, y)[3] == 255 && distanceFrom(keyColor, image.at(x, y)) <= keyTolerance;
    };
    if (isKeyColor(0, 0) && isKeyColor(width - 1, 0) && isKeyColor(0, height - 1) &&
        isKeyColor(width - 1, height - 1)) {
      return keyColor;
    }
  }
  return KeyColor::none;
}

bool isClear(const Image& image) { return hasOnlyAlpha(image, 0); }

bool isOpaque(const Image& image) { return hasOnlyAlpha(image, 255); }

}  // namespace spindrift
