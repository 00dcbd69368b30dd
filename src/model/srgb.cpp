#include "model/srgb.hpp"

#include <algorithm>
#include <array>

namespace spindrift {

namespace {

constexpr std::uint32_t linearSteps = 16383;

double linearOfEncoded(double encoded) {
  if (encoded <= 0.04045) {
    return encoded / 12.92;
  }
  // The power 2.4 is the square times the square's fifth root, which Newton's method finds.
  const double base = (encoded + 0.055) / 1.055;
  const double square = base * base;
  double root = 1;
  for (int step = 0; step < 16; ++step) {
    root = (4 * root + square / (root * root * root * root)) / 5;
  }
  return square * root;
}

struct SrgbTables {
  std::array<float, 256> linear{};
  std::array<std::uint8_t, linearSteps + 1> encoded{};

  SrgbTables() {
    std::uint32_t step = 0;
    for (int byte = 0; byte < 256; ++byte) {
      linear[byte] = static_cast<float>(linearOfEncoded(byte / 255.0));
      const double end = linearOfEncoded((byte + 0.5) / 255) * linearSteps;
      for (; step <= linearSteps && step < end; ++step) {
        encoded[step] = static_cast<std::uint8_t>(byte);
      }
    }
  }
};

const SrgbTables& srgbTables() {
  static const SrgbTables tables;
  return tables;
}

std::uint32_t quantised(float value, std::uint32_t steps) {
  const float halves = std::min(std::max(0.0f, value), 1.0f) * static_cast<float>(2 * steps);
  return (static_cast<std::uint32_t>(halves) + 1) / 2;
}

}  // namespace

glm::vec4 linearOfSrgbBytes(std::uint32_t bytes) {
  const auto& linear = srgbTables().linear;
  return {linear[bytes & 255], linear[bytes >> 8 & 255], linear[bytes >> 16 & 255],
          static_cast<float>(bytes >> 24) / 255};
}

std::uint32_t srgbBytesOfLinear(const glm::vec4& color) {
  const auto& encoded = srgbTables().encoded;
  return encoded[quantised(color.x, linearSteps)] | encoded[quantised(color.y, linearSteps)] << 8 |
         encoded[quantised(color.z, linearSteps)] << 16 | quantised(color.w, 255) << 24;
}

std::uint32_t packedColorBytes(const glm::vec4& color) {
  return quantised(color.x, 255) | quantised(color.y, 255) << 8 | quantised(color.z, 255) << 16 |
         quantised(color.w, 255) << 24;
}

}  // namespace spindrift
