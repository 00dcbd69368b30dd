#pragma once

#include "scene/scene.hpp"

// How many slots a layer of children needs.
namespace spindrift {

/// The count at which every child is born, and lives out its life. 0 for a layer with no parent.
std::int64_t slotsNeededBy(const Scene& scene, const Layer& layer);

/// What it loses by having fewer; empty if nothing.
std::string broodWarningFor(const Scene& scene, const Layer& layer);

}  // namespace spindrift
