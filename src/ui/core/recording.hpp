#pragma once

#include "ui/core/workspace.hpp"

// Recording a take into the current document.
namespace spindrift::ui {

/// The meter of live sound, for a recording that began at this time of the capture.
Meter meterFrom(Meter meter, double captureSeconds);

void beginTake(Workspace& workspace);
/// Adds the last frame to the take, if one is being recorded.
void recordFrame(Workspace& workspace);
/// Puts the take into the scene, if one is being recorded.
void endTake(Workspace& workspace);

/// Makes what the mouse has done in play the scene's own pointer path.
void keepMousePath(Workspace& workspace);

}  // namespace spindrift::ui
