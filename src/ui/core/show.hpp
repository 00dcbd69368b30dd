#pragma once

#include "ui/core/workspace.hpp"

// Playing the set list. The player calls the last three, as it gets each scene ready.
namespace spindrift::ui {

/// Adds the current document at the end of the list.
void addToSet(Workspace& workspace);

/// Counts `elapsed` seconds towards the next automatic change, and opens the next scene in the
/// background. Returns that scene's document once it is open.
const Document* prepareNextScene(Workspace& workspace, double elapsed);
/// The next scene cannot play, so the show goes on without it.
void skipNextScene(Workspace& workspace, const std::string& reason);
/// Shows the next scene, whose player is at its start. A song plays on if the scene has none.
void changeToNextScene(Workspace& workspace);

}  // namespace spindrift::ui
