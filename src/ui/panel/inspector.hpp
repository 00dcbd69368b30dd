#pragma once

#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

/// The list of layers, and everything about the selected one.
void inspectLayers(Scene& scene, std::size_t& selected, const EditContext& context);

/// Trails, look, camera and the rest of the scene's own settings.
void inspectScene(Scene& scene, const EditContext& context);

}  // namespace spindrift::ui
