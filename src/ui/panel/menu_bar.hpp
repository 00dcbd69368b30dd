#pragma once

#include "ui/core/workspace.hpp"
#include "ui/widgets/drawing.hpp"

namespace spindrift::ui {

/// The bar along the top: the menus, the scene's name, the search box and Export.
void menuBar(Workspace& workspace, const Box& box);

}  // namespace spindrift::ui
