#include "model/polygon.hpp"

#include <glm/vec2.hpp>
#include <numeric>

#include "model/vectors.hpp"

namespace spindrift {

namespace {

/// Projects the polygon along the axis that it faces most, so that it runs anticlockwise.
std::vector<glm::dvec2> flattened(std::span<const glm::dvec3> corners) {
  double extent = 0;
  for (const glm::dvec3& corner : corners) {
    extent = std::max(extent, largestMagnitude(corner - corners[0]));
  }
  const auto local = [&](std::size_t i) { return (corners[i] - corners[0]) / extent; };
  glm::dvec3 normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal += glm::cross(local(i - 1), local(i));
  }
  const double largest = largestMagnitude(normal);
  const int axis = std::abs(normal.x) == largest ? 0 : std::abs(normal.y) == largest ? 1 : 2;
  std::vector<glm::dvec2> flat(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec3 place = local(i);
    flat[i] = {place[(axis + 1) % 3], place[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1)};
  }
  return flat;
}

/// Positive if `c` is to the left of the line from `a` to `b`.
double leftTurn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool isConvex(const std::vector<glm::dvec2>& flat) {
  for (std::size_t i = 0; i < flat.size(); ++i) {
    if (leftTurn(flat[i], flat[(i + 1) % flat.size()], flat[(i + 2) % flat.size()]) <= 0) {
      return false;
    }
  }
  return true;
}

bool isEar(const std::vector<glm::dvec2>& flat, const std::vector<std::uint32_t>& ring,
           const std::array<std::uint32_t, 3>& triangle) {
  const glm::dvec2& a = flat[triangle[0]];
  const glm::dvec2& b = flat[triangle[1]];
  const glm::dvec2& c = flat[triangle[2]];
  const auto inside = [&](std::uint32_t corner) {
    const glm::dvec2& p = flat[corner];
    return leftTurn(c, a, p) >= 0 && leftTurn(a, b, p) >= 0 && leftTurn(b, c, p) >= 0 && p != a &&
           p != b && p != c;
  };
  const double turn = leftTurn(a, b, c);
  return turn == 0 || (turn > 0 && std::ranges::none_of(ring, inside));
}

}  // namespace

std::vector<std::array<std::uint32_t, 3>> triangulated(std::span<const glm::dvec3> corners) {
  const std::vector<glm::dvec2> flat = flattened(corners);
  std::vector<std::uint32_t> ring(corners.size());
  std::iota(ring.begin(), ring.end(), 0);
  std::vector<std::array<std::uint32_t, 3>> triangles;
  // Ear clipping. A polygon that crosses itself may have no ear, so the tries are limited.
  std::size_t tries = isConvex(flat) ? 0 : 32 * ring.size();
  for (std::size_t at = 0; ring.size() > 3 && tries > 0; --tries) {
    const std::size_t size = ring.size();
    const std::array ear{ring[(at + size - 1) % size], ring[at], ring[(at + 1) % size]};
    if (isEar(flat, ring, ear)) {
      triangles.push_back(ear);
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
      at = (at + size - 2) % (size - 1);
    } else {
      at = (at + 1) % size;
    }
  }
  for (std::size_t i = 2; i < ring.size(); ++i) {
    triangles.push_back({ring[0], ring[i - 1], ring[i]});
  }
  return triangles;
}

}  // namespace spindrift
