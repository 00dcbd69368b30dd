#pragma once

#include "ui/core/workspace.hpp"

namespace spindrift::ui {

/// Asks about each recovery copy that no open document owns.
void offerRecovery(Workspace& workspace);

}  // namespace spindrift::ui
