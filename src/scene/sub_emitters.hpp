#pragma once

#include "scene/scene.hpp"

// Layers whose particles are born from another's.
namespace spindrift {

/// A scene's events, and a layer's ribbons, must each fit one of a driver's buffers.
constexpr std::int64_t maxParents = 50'000'000;
constexpr std::int64_t maxRibbonCount = 500'000;

/// Null if it names none that exists.
const Layer* parentOf(const Scene& scene, const Layer& layer);
/// The layer, its parent, and so on. A cycle is not gone round.
std::vector<const Layer*> parentChainOf(const Scene& scene, const Layer& layer);
bool hasSubEmitters(const Scene& scene);

/// The layers' places, with each parent's before its children's.
std::vector<std::size_t> parentsFirst(const Scene& scene);

/// How many slots its parent has; 1 for a layer with none.
std::int64_t parentCountOf(const Scene& scene, const Layer& layer);
/// How many of its slots belong to each of those.
std::int64_t slotsPerParent(const Scene& scene, const Layer& layer);

/// Why the scene's sub-emitters or ribbons cannot run, naming the layers; empty if they can.
std::string subEmitterError(const Scene& scene);

}  // namespace spindrift
