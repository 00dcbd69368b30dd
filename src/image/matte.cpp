#include "image/matte.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

namespace {

/// A JPEG's background strays about this far from its colour.
constexpr int keyTolerance = 14;
/// What strays less than this, beside the key colour, is taken for a JPEG's ringing and not for a
/// pale logo.
constexpr int faintest = 110;
/// How many pixels wide a soft edge can be.
constexpr int edgeReach = 2;

int levelOf(KeyColor keyColor) { return keyColor == KeyColor::white ? 255 : 0; }

int distanceFrom(KeyColor keyColor, const std::uint8_t* pixel) {
  const int level = levelOf(keyColor);
  return std::max(
      {std::abs(pixel[0] - level), std::abs(pixel[1] - level), std::abs(pixel[2] - level)});
}

/// Beside the key colour, a pixel is a mix of it and of the strongest colour nearby. Elsewhere it
/// is whole.
double coverageAt(const std::vector<std::uint8_t>& distances, Size size, int x, int y) {
  const auto at = [&](int column, int row) {
    return distances[static_cast<std::size_t>(row) * size.width + column];
  };
  if (at(x, y) <= keyTolerance) {
    return 0;
  }
  std::uint8_t least = 255;
  std::uint8_t most = faintest;
  for (int row = std::max(y - edgeReach, 0); row <= std::min(y + edgeReach, size.height - 1);
       ++row) {
    for (int column = std::max(x - edgeReach, 0); column <= std::min(x + edgeReach, size.width - 1);
         ++column) {
      least = std::min(least, at(column, row));
      most = std::max(most, at(column, row));
    }
  }
  return least <= keyTolerance
             ? static_cast<double>(at(x, y) - keyTolerance) / (most - keyTolerance)
             : 1;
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

bool isClear(const Image& image) {
  for (std::size_t alpha = 3; alpha < image.bytes.size(); alpha += 4) {
    if (image.bytes[alpha] != 0) {
      return false;
    }
  }
  return true;
}

}  // namespace spindrift
