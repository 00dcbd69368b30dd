#pragma once

#include "ui/core/workspace.hpp"

namespace spindrift::ui {

/// The set list, the projector, and the controls that run a show.
void showTab(Workspace& workspace);

}  // namespace spindrift::ui
