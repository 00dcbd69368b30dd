#pragma once

#include "ui/core/workspace.hpp"
#include "ui/player/hardware.hpp"

namespace spindrift::ui {

/// Compares the backends on the current document in the background, and gives it the report.
void startComparison(Workspace& workspace, const Hardware& hardware);

}  // namespace spindrift::ui
