#pragma once

#include "scene/scene.hpp"

// What a layer of children needs of its count and its timing.
namespace spindrift {

/// The count at which every child is born, and lives out its life. 0 for a layer with no parent.
std::int64_t slotsNeededBy(const Scene& scene, const Layer& layer);

/// When the last of a layer's particles is let go, in the scene's seconds.
double releaseEndOf(const Layer& layer);

/// What a child loses by having fewer slots, or by landing before its parent has let go.
std::vector<std::string> childWarningsFor(const Scene& scene, const Layer& layer);

}  // namespace spindrift
