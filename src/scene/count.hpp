#pragma once

#include "scene/scene.hpp"

namespace spindrift {

/// The count at which each of a layer's particles adds its full colour.
std::int64_t referenceCountOf(const Layer& layer);

/// Makes automatic reference counts explicit, so that later count changes keep the brightness.
void pinReferenceCounts(Scene& scene);

/// The reference count of a layer that has this count and does not set one.
std::int64_t automaticReferenceCount(std::int64_t count);

/// The total count of the layers that `--count` scales, which are those without `fixed_count`.
std::int64_t sharedCount(const Scene& scene);

std::int64_t totalCount(const Scene& scene);

/// Scales the layers in proportion so that sharedCount() is exactly `count`. Rates and bursts scale
/// with them, and the brightness stays the same.
Scene withCount(Scene scene, std::int64_t count);

/// Scales down each layer that has more than `most` particles, for a cheap preview.
Scene withLayersOfAtMost(Scene scene, std::int64_t most);

}  // namespace spindrift
