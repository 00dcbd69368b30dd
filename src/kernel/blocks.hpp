#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

// The structures and constants that the host shares with the math, as C++.
namespace spindrift::kernel {

using glm::vec2;
using glm::vec4;
using uint = std::uint32_t;

#define BLOCK struct alignas(16)
#define ENUM(name) enum name : int {
#define END_ENUM }
#include "shared/blocks.glsl"
#undef BLOCK
#undef ENUM
#undef END_ENUM

static_assert(sizeof(Tick) * maxTicksPerPass <= 16384);

}  // namespace spindrift::kernel
