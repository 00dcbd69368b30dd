#pragma once

#include "ui/document/selection.hpp"
#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

void listLayers(Scene& scene, Selection& selection, Solo& solo);

/// Everything about one layer.
void inspectLayer(Scene& scene, Selection& selection, const EditContext& context);

/// The stage, look, camera and the rest of the scene's own settings.
void inspectScene(Scene& scene, const EditContext& context);

}  // namespace spindrift::ui
