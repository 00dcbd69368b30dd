#pragma once

#include "scene/scene.hpp"

namespace spindrift {

/// The count at which each of a layer's particles adds its full colour.
std::int64_t referenceCountOf(const Layer& layer);

/// Writes automatic reference counts down, so that a later change of count keeps the brightness.
void pinReferenceCounts(Scene& scene);

/// What it is for a layer of this count that does not state one.
std::int64_t automaticReferenceCount(std::int64_t count);

/// The particles of the layers that share `--count`.
std::int64_t sharedCount(const Scene& scene);

/// The particles of all layers.
std::int64_t totalCount(const Scene& scene);

/// The scene with exactly `count` particles shared among its layers in their present proportions.
/// Rates and bursts scale along, and the brightness stays.
Scene withCount(Scene scene, std::int64_t count);

/// The same for each layer that has more than `most`, for a quick likeness of the scene.
Scene withLayersOfAtMost(Scene scene, std::int64_t most);

}  // namespace spindrift
