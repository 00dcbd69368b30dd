#pragma once

#include "ui/core/workspace.hpp"
#include "ui/widgets/drawing.hpp"

// The messages that are drawn over the stage.
namespace spindrift::ui {

/// Shows notices, running tasks, and any error or conflict in the document's file.
void showNotices(const Box& stage, Workspace& workspace);

/// Says why the picture is late, slow or different from an export, if it is. `frameWait` is how
/// many seconds the frame in progress has taken.
void showState(const Box& stage, Workspace& workspace, double frameWait);

}  // namespace spindrift::ui
