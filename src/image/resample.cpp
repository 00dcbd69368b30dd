// Image resizing. stb's resizer is not used because it aborts at some ratios.

#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>

#include "image/formats/formats.hpp"

namespace spindrift {

namespace {

/// The weights of the source pixels, from `first` on, that make up one output pixel.
struct Taps {
  int first = 0;
  std::vector<float> weights;
};

/// A filter must be 0 at distances of 2 and more.
using Filter = double (*)(double distance);

double triangle(double x) { return std::max(1 - x, 0.0); }

double catmullRom(double x) {
  return x < 1 ? 1 + x * x * (1.5 * x - 2.5) : x < 2 ? 2 + x * (x * (2.5 - 0.5 * x) - 4) : 0;
}

/// Taps outside the image are clamped to its edge.
std::vector<Taps> tapsFor(int from, int to, Filter filter) {
  const double step = static_cast<double>(from) / to;
  const double width = std::max(step, 1.0);
  std::vector<Taps> all(to);
  for (int place = 0; Taps & taps : all) {
    const double center = (place++ + 0.5) * step - 0.5;
    const auto first = static_cast<int>(std::ceil(center - 2 * width));
    const auto last = static_cast<int>(std::floor(center + 2 * width));
    taps.first = std::max(first, 0);
    taps.weights.resize(std::min(last, from - 1) - taps.first + 1);
    float sum = 0;
    for (int source = first; source <= last; ++source) {
      const auto weight = static_cast<float>(filter(std::abs(source - center) / width));
      taps.weights[std::clamp(source, 0, from - 1) - taps.first] += weight;
      sum += weight;
    }
    for (float& weight : taps.weights) {
      weight /= sum;
    }
  }
  return all;
}

void addRow(const std::uint8_t* pixel, float weight, std::vector<glm::vec4>& sums) {
  if (weight == 0) {
    return;
  }
  for (glm::vec4& sum : sums) {
    sum += glm::vec4(pixel[0], pixel[1], pixel[2], 1) * (weight * static_cast<float>(pixel[3]));
    pixel += 4;
  }
}

Image filtered(const Image& image, Size size, Filter filter) {
  if (size == image.size) {
    return image;
  }
  const std::vector<Taps> across = tapsFor(image.size.width, size.width, filter);
  Image result(size);
  std::uint8_t* pixel = result.bytes.data();
  for (const Taps& down : tapsFor(image.size.height, size.height, filter)) {
    std::vector<glm::vec4> row(image.size.width, glm::vec4(0));
    for (int y = down.first; const float weight : down.weights) {
      addRow(image.at(0, y++), weight, row);
    }
    for (const Taps& taps : across) {
      glm::vec4 sum(0);
      for (int x = taps.first; const float weight : taps.weights) {
        sum += row[x++] * weight;
      }
      const float alpha = sum.a;
      sum /= std::max(alpha, 1e-3F);
      sum.a = alpha;
      for (int channel = 0; channel < 4; ++channel) {
        *pixel++ = static_cast<std::uint8_t>(std::clamp(sum[channel] + 0.5F, 0.0F, 255.0F));
      }
    }
  }
  return result;
}

}  // namespace

Image resized(const Image& image, Size size) { return filtered(image, size, triangle); }

Image resampled(const Image& image, Size size) {
  return image.svg ? drawSvg(*image.svg, size) : filtered(image, size, catmullRom);
}

}  // namespace spindrift
