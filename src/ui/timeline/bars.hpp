#pragma once

#include "ui/document/session.hpp"
#include "ui/shell/commands.hpp"
#include "ui/timeline/key_editor.hpp"

// The rows of controls above and below the timeline. Each leaves out what it has no room for.
namespace spindrift::ui {

/// `scene` is the draft of the session's.
void transportBar(Session& session, Scene& scene, double frameSeconds, Asked& asked);

/// The time, value and ease of the selected keys.
void keyBar(KeyEditor& keys);

}  // namespace spindrift::ui
