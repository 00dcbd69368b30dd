#pragma once

#include "scene/scene.hpp"

// Finds and mends pictures that would not show against the scene's background.
namespace spindrift {

/// If an emitter's image has about the colour of the background, this changes the background. If
/// that would not help, or would hide other layers, it lightens the image. Returns a notice of what
/// was changed, or nothing.
std::string makeImagesVisible(Scene& scene);

/// The places of the layers that add light to a background that is already white.
std::vector<std::size_t> washedOutLayersOf(const Scene& scene);
void blendWashedOutLayersByAlpha(Scene& scene);
/// Names the cause and the remedy. It is empty if there are no such layers.
std::string washOutWarningFor(const Scene& scene);

}  // namespace spindrift
