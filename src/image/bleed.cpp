#include "image/bleed.hpp"

#include <algorithm>
#include <limits>

namespace spindrift {

// This is a chamfer distance transform: one pass forwards, and one backwards.
void bleedColors(Image& image) {
  constexpr std::uint16_t unreached = std::numeric_limits<std::uint16_t>::max();
  const auto [width, height] = image.size;
  const std::size_t colorBytes = image.pixelBytes() / 4 * 3;
  std::vector<std::uint16_t> distances(image.size.area());
  const auto distanceAt = [&, stride = std::int64_t{width}](int x, int y) -> std::uint16_t& {
    return distances[y * stride + x];
  };
  for (std::size_t i = 0; i < distances.size(); ++i) {
    const std::uint8_t* alpha = &image.bytes[i * image.pixelBytes() + colorBytes];
    distances[i] = alpha[0] == 0 && alpha[image.depth / 16] == 0 ? unreached : 0;
  }
  for (const int step : {1, -1}) {
    for (int y = step > 0 ? 0 : height - 1; y >= 0 && y < height; y += step) {
      for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
        for (const auto& [right, down] :
             {std::pair(-step, 0), {0, -step}, {-1, -step}, {1, -step}}) {
          const int fromX = std::clamp(x + right, 0, image.size.width - 1);
          const int fromY = std::clamp(y + down, 0, image.size.height - 1);
          const int distance = distanceAt(fromX, fromY) + (right != 0 && down != 0 ? 3 : 2);
          if (distance < distanceAt(x, y)) {
            distanceAt(x, y) = distance;
            std::copy_n(image.at(fromX, fromY), colorBytes, image.at(x, y));
          }
        }
      }
    }
  }
}

}  // namespace spindrift
