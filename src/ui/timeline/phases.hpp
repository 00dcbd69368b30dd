#pragma once

#include "scene/scene.hpp"
#include "ui/timeline/time_axis.hpp"
#include "ui/widgets/box.hpp"

namespace spindrift::ui {

/// The selected layer if it lands or is let go at set times, or else the first that is; or null.
const Layer* layerWithPhases(const Scene& scene, std::size_t selected);

/// Bars for the layer's landing, hold and leaving. A drag of a bar or an end also moves any layer
/// that is in step with it there.
void editPhases(const Box& box, const TimeAxis& ruler, const Layer& layer, Scene& scene);

}  // namespace spindrift::ui
