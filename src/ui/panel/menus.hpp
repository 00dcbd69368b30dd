#pragma once

#include "ui/core/workspace.hpp"

namespace spindrift::ui {

/// The menu bar: the table of commands, the recent files, and the other documents with unsaved
/// edits.
void menuBar(Workspace& workspace);

}  // namespace spindrift::ui
