#pragma once

#include "ui/document/session.hpp"
#include "ui/panel/value_widgets.hpp"
#include "ui/shell/commands.hpp"

namespace spindrift::ui {

/// Where the sound comes from, what is heard in it, and its tempo. `scene` is the session's draft.
void soundTab(Session& session, Scene& scene, const EditContext& context, Asked& asked);

}  // namespace spindrift::ui
