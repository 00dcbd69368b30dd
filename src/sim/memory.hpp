#pragma once

#include "sim/backend.hpp"

namespace spindrift {

/// The bytes of a scene's particles and fields.
std::uint64_t stateBytesOf(const Scene& scene);
std::uint64_t particleBytesOf(const Scene& scene);
/// The size of the buffer in which smoke is lit.
std::uint32_t volumeBlocksOf(const Scene& scene);

/// The total bytes of a scene's state, its tables and the view's picture buffers.
std::uint64_t memoryNeeded(const Backend& backend, const Scene& scene, const View& view);

/// Throws an InputError unless the scene and view are valid and fit once `held` bytes are freed.
void requireMemory(const Backend& backend, const Scene& scene, const View& view,
                   std::uint64_t held = 0);

}  // namespace spindrift
