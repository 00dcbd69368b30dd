#pragma once

#include <cstdint>
#include <glm/vec4.hpp>

namespace spindrift {

// These use no pow(), whose last bit differs among C libraries.

/// Converts sRGB bytes, with red in the lowest, to linear light. Alpha is only scaled.
glm::vec4 linearOfSrgbBytes(std::uint32_t bytes);
std::uint32_t srgbBytesOfLinear(const glm::vec4& color);

/// Rounds channels from 0 to 1 to bytes. Others are clamped, and NaN gives 0.
std::uint32_t packedColorBytes(const glm::vec4& color);

}  // namespace spindrift
