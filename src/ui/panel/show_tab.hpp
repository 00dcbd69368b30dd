#pragma once

#include "ui/shell/commands.hpp"
#include "ui/show/show.hpp"

namespace spindrift::ui {

/// The set list, the projector, and the controls that run a show.
void showTab(Show& show, Session& session, Asked& asked);

}  // namespace spindrift::ui
