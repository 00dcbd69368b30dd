#pragma once

#include "scene/scene.hpp"

// Layers normally share one canvas of trails. A logo is painted over that at every tick, and would
// erase the trails of the layers above it. So those form a group with a canvas of its own.
namespace spindrift {

/// Groups are numbered from 0 at the bottom.
std::size_t trailGroupOf(const Scene& scene, std::size_t layer);
std::size_t trailGroupsOf(const Scene& scene);

}  // namespace spindrift
