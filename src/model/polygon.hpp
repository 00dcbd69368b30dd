#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace spindrift {

/// Splits a polygon, which may be concave, into triangles of the same winding. They hold indices
/// of `corners`.
std::vector<std::array<std::uint32_t, 3>> triangulated(std::span<const glm::dvec3> corners);

}  // namespace spindrift
