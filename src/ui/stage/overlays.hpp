#pragma once

#include "ui/core/workspace.hpp"
#include "ui/widgets/box.hpp"

// What the window says over the stage.
namespace spindrift::ui {

/// Notices, running tasks, and what has become of the document's file.
void showNotices(const Box& stage, Workspace& workspace);

/// Why the picture is late, slow or not the scene's own, if it is. The frame under way has taken
/// `frameWait` seconds.
void showState(const Box& stage, Workspace& workspace, double frameWait);

}  // namespace spindrift::ui
