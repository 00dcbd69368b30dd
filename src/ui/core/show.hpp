#pragma once

#include "ui/core/workspace.hpp"

// Playing a show cue by cue, with each cue's scene as the current document in its turn. The player
// calls the last three functions, as it gets each scene ready.
namespace spindrift::ui {

/// The document of a cue. Until that is open, this opens it in the background and returns null.
std::shared_ptr<Document> documentOfCue(Workspace& workspace, std::size_t place);
/// The cue's scene cannot play, so the show goes on without it.
void skipCue(Workspace& workspace, std::size_t place, const std::string& reason);
/// The place of the cue that will play after the one that shows.
std::optional<std::size_t> upNext(const Workspace& workspace);

/// Keeps the set list in step with the show's cues and with their documents.
void followCues(Workspace& workspace);
/// Finishes the opening of cues, and goes to a cue that needs no cross-fade.
void updateShow(Workspace& workspace);

/// Counts `elapsed` seconds towards the next automatic change, and opens the next scene in the
/// background. Returns that scene's document once it is open.
const Document* prepareNextScene(Workspace& workspace, double elapsed);
/// Shows the next scene, whose player is at its start. A song plays on if the scene has none.
void changeToNextScene(Workspace& workspace);

}  // namespace spindrift::ui
