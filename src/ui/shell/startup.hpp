#pragma once

#include "ui/core/workspace.hpp"
#include "ui/shell/window_options.hpp"

namespace spindrift::ui {

/// The workspace that the command line asks for, with its inputs open.
std::shared_ptr<Workspace> makeWorkspace(WindowOptions options, bool onGpu);

}  // namespace spindrift::ui
