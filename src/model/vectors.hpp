#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace spindrift {

inline bool allFinite(const glm::dvec3& v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

inline double largestMagnitude(const glm::dvec3& v) {
  return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

/// Normalises a vector of any size. The result is zero if it has no direction.
inline glm::dvec3 unitOrZero(const glm::dvec3& v) {
  const double largest = largestMagnitude(v);
  return allFinite(v) && largest > 0 ? glm::normalize(v / largest) : glm::dvec3(0);
}

}  // namespace spindrift
