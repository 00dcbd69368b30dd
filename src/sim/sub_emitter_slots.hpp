#pragma once

#include "scene/scene.hpp"

namespace spindrift {

/// The count that lets every child spawn and live its whole life. 0 for a layer with no parent.
std::int64_t slotsNeededBy(const Scene& scene, const Layer& layer);

/// The scene time, in seconds, at which the layer's last particle is released.
double releaseEndOf(const Layer& layer);

/// Warns if a child layer has too few slots, or assembles before its parent is fully released.
std::vector<std::string> childWarningsFor(const Scene& scene, const Layer& layer);

}  // namespace spindrift
