#pragma once

#include "sim/backend.hpp"

namespace spindrift {

/// The bytes of a scene's particles and fields.
std::uint64_t stateBytesOf(const Scene& scene);

/// The bytes that those, its tables and a view's pictures take on a backend.
std::uint64_t memoryNeeded(const Backend& backend, const Scene& scene, const View& view);

/// Throws an InputError unless they fit, in place of what takes `held` bytes now.
void requireMemory(const Backend& backend, const Scene& scene, const View& view,
                   std::uint64_t held = 0);

/// Why no backend could run the scene; empty if one with the memory can.
std::string sceneError(const Scene& scene);

}  // namespace spindrift
