#pragma once

#include "scene/scene.hpp"

// A sub-emitter is a layer whose particles spawn from the particles of a parent layer.
namespace spindrift {

/// A scene's spawn events, and a layer's ribbons, must each fit in one GPU buffer.
constexpr std::int64_t maxParents = 50'000'000;
constexpr std::int64_t maxRibbonCount = 500'000;

/// Returns null if the layer has no parent, or if no layer has the parent's name.
const Layer* parentOf(const Scene& scene, const Layer& layer);
/// The layer, its parent, and so on. In a cycle, the chain stops before a layer would repeat.
std::vector<const Layer*> parentChainOf(const Scene& scene, const Layer& layer);
bool hasSubEmitters(const Scene& scene);

/// The layers' indices, ordered so that each parent comes before its children.
std::vector<std::size_t> parentsFirst(const Scene& scene);

/// The parent layer's count, or 1 if there is no parent.
std::int64_t parentCountOf(const Scene& scene, const Layer& layer);
/// How many of the layer's slots belong to each parent particle.
std::int64_t slotsPerParent(const Scene& scene, const Layer& layer);

/// Why the scene's sub-emitters or ribbons cannot run. Empty if they can.
std::string subEmitterError(const Scene& scene);

}  // namespace spindrift
