#include "image/matte.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

namespace {

/// A JPEG's card strays about this far from its colour.
constexpr int cardNoise = 14;
/// What strays less than this, beside the card, is taken for a JPEG's ringing and not for a pale
/// logo.
constexpr int faintest = 110;
/// How many pixels wide a soft edge can be.
constexpr int edgeReach = 2;

int levelOf(Card card) { return card == Card::white ? 255 : 0; }

int distanceFrom(Card card, const std::uint8_t* pixel) {
  const int level = levelOf(card);
  return std::max(
      {std::abs(pixel[0] - level), std::abs(pixel[1] - level), std::abs(pixel[2] - level)});
}

/// Beside the card, a pixel is a mix of it and of the strongest colour nearby. Elsewhere it is
/// whole.
double coverageAt(const std::vector<std::uint8_t>& distances, Size size, int x, int y) {
  const auto at = [&](int column, int row) {
    return distances[static_cast<std::size_t>(row) * size.width + column];
  };
  if (at(x, y) <= cardNoise) {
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
  return least <= cardNoise ? static_cast<double>(at(x, y) - cardNoise) / (most - cardNoise) : 1;
}

}  // namespace

Image keyedOut(Image image, Card card) {
  if (card == Card::none) {
    return image;
  }
  image.svg.reset();
  std::vector<std::uint8_t> distances(image.size.area());
  for (std::size_t i = 0; i < distances.size(); ++i) {
    distances[i] = image.bytes[4 * i + 3] == 0 ? 0 : distanceFrom(card, &image.bytes[4 * i]);
  }
  const int level = levelOf(card);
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

Card cardOf(const Image& image) {
  const auto [width, height] = image.size;
  for (const Card card : {Card::white, Card::black}) {
    const auto onCard = [&](int x, int y) {
      return image.at(x, y)[3] == 255 && distanceFrom(card, image.at(x, y)) <= cardNoise;
    };
    if (onCard(0, 0) && onCard(width - 1, 0) && onCard(0, height - 1) &&
        onCard(width - 1, height - 1)) {
      return card;
    }
  }
  return Card::none;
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
