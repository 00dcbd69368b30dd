#include "sim/distance_field.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/numbers.hpp"
#include "kernel/blocks.hpp"

namespace spindrift {

namespace {

constexpr int margin = kernel::distanceMargin;
constexpr int longestFieldSide = 1200;
constexpr float nowhere = 1e6F;

/// One value for each texel. Coordinates are clamped to the edge.
template <class T>
struct Plane {
  Size size;
  std::vector<T> values;

  Plane(Size extent, T initial) : size(extent), values(extent.area(), initial) {}
  T& operator()(int x, int y) {
    return values[std::clamp(y, 0, size.height - 1) * size.width +
                  std::clamp(x, 0, size.width - 1)];
  }
};

template <class Visit>
void forEachTexel(Size size, Visit visit) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      visit(x, y);
    }
  }
}

/// Positive where the picture is solid, with the outline at the zero crossing.
Plane<float> solidityOf(const Image& picture) {
  const int width = picture.size.width;
  const int height = picture.size.height;
  const double scale = std::min(std::sqrt(real(maxDistanceTexels) / real(picture.size.area())),
                                real(longestFieldSide) / std::max(width, height));
  const Size inner{std::max(static_cast<int>(std::lround(width * scale)), 1),
                   std::max(static_cast<int>(std::lround(height * scale)), 1)};
  const Image fitted = resized(picture, inner);
  Plane<float> smooth({inner.width + 2 * margin, inner.height + 2 * margin}, -127.5F);
  forEachTexel(inner, [&](int x, int y) { smooth(x + margin, y + margin) += fitted.at(x, y)[3]; });
  // Shrinking makes a hairline faint, so an opaque pixel with nothing solid near it stays solid.
  Plane<float> solidity = smooth;
  forEachTexel(scale < 1 ? picture.size : Size(), [&](int x, int y) {
    if (picture.at(x, y)[3] >= 128) {
      const int column = (2 * x + 1) * inner.width / (2 * width) + margin;
      const int row = (2 * y + 1) * inner.height / (2 * height) + margin;
      if (std::max({smooth(column, row), smooth(column - 1, row), smooth(column + 1, row),
                    smooth(column, row - 1), smooth(column, row + 1)}) < 0) {
        solidity(column, row) = 127.5F;
      }
    }
  });
  return solidity;
}

float squaredDistance(glm::vec2 a, glm::vec2 b) { return glm::dot(a - b, a - b); }

/// For each texel, the nearest of the points at which the outline passes between two texels. Two
/// sweeps hand those on from neighbour to neighbour (Danielsson 1980).
Plane<glm::vec2> nearestPointsOf(Plane<float>& solidity) {
  const Size size = solidity.size;
  Plane<glm::vec2> nearest(size, glm::vec2(nowhere));
  const auto offer = [&](int x, int y, glm::vec2 point) {
    glm::vec2& best = nearest(x, y);
    best = squaredDistance(point, {x, y}) < squaredDistance(best, {x, y}) ? point : best;
  };
  forEachTexel(size, [&](int x, int y) {
    for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
      const float here = solidity(x, y);
      if (const float next = solidity(x + step.x, y + step.y); (here > 0) != (next > 0)) {
        const glm::vec2 crossing = glm::vec2(x, y) + glm::vec2(step) * (here / (here - next));
        offer(x, y, crossing);
        offer(x + step.x, y + step.y, crossing);
      }
    }
  });
  for (const int down : {1, -1}) {
    for (int y = down > 0 ? 0 : size.height - 1; y >= 0 && y < size.height; y += down) {
      for (int x = 0; x < size.width; ++x) {
        offer(x, y, nearest(x - 1, y));
        for (int side = -1; side <= 1; ++side) {
          offer(x, y, nearest(x + side, y - down));
        }
      }
      for (int x = size.width - 1; x >= 0; --x) {
        offer(x, y, nearest(x + 1, y));
      }
    }
  }
  return nearest;
}

/// A slope over several texels evens out the steps of a jagged outline. It cancels out in a corner,
/// or halfway between two surfaces, and a narrower one then serves.
glm::vec2 normalAt(int x, int y, Plane<float>& distance, glm::vec2 nearest) {
  glm::vec2 slope{};
  for (const int reach : {4, 1}) {
    const glm::ivec2 low = glm::max(glm::ivec2(x, y) - reach, 0);
    const glm::ivec2 high =
        glm::min(glm::ivec2(x, y) + reach, {distance.size.width - 1, distance.size.height - 1});
    slope = {};
    for (const int side : {-reach / 2, 0, reach / 2}) {
      slope += glm::vec2(distance(high.x, y + side) - distance(low.x, y + side),
                         distance(x + side, high.y) - distance(x + side, low.y)) /
               glm::vec2(3 * (high - low));
    }
    if (glm::length(slope) > 0.9F) {
      return slope;
    }
  }
  const glm::vec2 away = (glm::vec2(x, y) - nearest) * distance(x, y);
  return away == glm::vec2(0) ? slope : away;
}

std::uint32_t packedDistance(float distance, glm::vec2 normal) {
  const auto bitsOf = [](float value) { return static_cast<std::uint32_t>(std::lround(value)); };
  return bitsOf(std::clamp(distance * kernel::distanceSteps, -32767.0F, 32767.0F)) << 16 |
         (bitsOf(normal.y * 127) & 255) << 8 | (bitsOf(normal.x * 127) & 255);
}

}  // namespace

DistanceField distanceFieldOf(const Image& picture) {
  Plane<float> solidity = solidityOf(picture);
  Plane<glm::vec2> nearest = nearestPointsOf(solidity);
  if (nearest(0, 0).x == nowhere) {
    return {};
  }
  Plane<float> distance(solidity.size, 0);
  forEachTexel(distance.size, [&](int x, int y) {
    distance(x, y) = std::copysign(glm::distance(nearest(x, y), glm::vec2(x, y)), -solidity(x, y));
  });
  DistanceField field{distance.size};
  forEachTexel(field.size, [&](int x, int y) {
    const glm::vec2 normal = normalAt(x, y, distance, nearest(x, y));
    field.texels.push_back(
        packedDistance(distance(x, y), normal / std::max(glm::length(normal), 1e-20F)));
  });
  return field;
}

}  // namespace spindrift
