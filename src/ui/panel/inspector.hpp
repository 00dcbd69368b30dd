#pragma once

#include "ui/core/selection.hpp"
#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

void listLayers(Scene& scene, Selection& selection, Solo& solo);

/// Everything about one layer.
void inspectLayer(Selection& selection, const EditContext& context);

/// The stage, look, camera and the rest of the scene's own settings.
void inspectScene(const EditContext& context);

}  // namespace spindrift::ui
