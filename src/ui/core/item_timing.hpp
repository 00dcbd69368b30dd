#pragma once

#include "scene/key_path.hpp"
#include "ui/core/layer_timing.hpp"

// What the timeline does with a bar, whether that is a layer's or an overlay's.
namespace spindrift::ui {

/// The layers and then the overlays.
std::vector<KeyOwner> itemsOf(const Scene& scene);
const std::string& nameOf(const Scene& scene, const KeyOwner& item);

std::vector<Phase> phasesOf(const Scene& scene, const KeyOwner& item);
/// An overlay has only a start and a stop.
std::optional<double> timeOf(const Scene& scene, const KeyOwner& item, Edge edge);
void moveItemEdge(Scene& scene, const KeyOwner& item, Edge edge, double seconds);
/// Moves it in time with its keyframes.
void slideItem(Scene& scene, const KeyOwner& item, double seconds);

}  // namespace spindrift::ui
