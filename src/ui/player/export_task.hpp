#pragma once

#include "ui/core/workspace.hpp"
#include "ui/player/hardware.hpp"

namespace spindrift::ui {

/// Starts an export on a backend of its own, of the kind that the window is using.
Task startExport(Workspace& workspace, const Hardware& hardware, const Scene& scene,
                 const ExportRequest& request);

}  // namespace spindrift::ui
