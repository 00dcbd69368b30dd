#pragma once

#include "ui/core/key_editor.hpp"
#include "ui/core/workspace.hpp"

// The rows of controls above and below the timeline. Each leaves out what it has no room for.
namespace spindrift::ui {

/// `scene` is the working copy of the document's.
void transportBar(Workspace& workspace, Scene& scene);

/// The time, value and ease of the selected keys.
void keyBar(KeyEditor& keys);

}  // namespace spindrift::ui
