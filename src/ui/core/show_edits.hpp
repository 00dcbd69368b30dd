#pragma once

#include "import/shows.hpp"
#include "ui/core/workspace.hpp"

// Making, editing and saving the open show. Cues are named by their identities.
namespace spindrift::ui {

/// Opens a new show whose one cue is the current scene.
void startShow(Workspace& workspace);
/// Opens a new show that cuts the built-in music scenes to the current song.
void makeMusicVideo(Workspace& workspace);
/// Cuts the show's own scenes to its song, in place of its cues.
void cutShowAgain(Workspace& workspace);

/// Adds a cue, and makes a show for it if none is open. Without a time, it goes to the playhead of
/// a timed show, or waits at the end of a live set. It takes the place of a cue that has its time.
void addCue(Workspace& workspace, const std::string& source, std::optional<double> at = {});
void addCurrentScene(Workspace& workspace);
void duplicateCue(Workspace& workspace);
/// A show keeps its last cue.
void removeCue(Workspace& workspace, std::uint64_t cue);
/// All such changes up to the end of a drag are one step to undo.
void editCue(Workspace& workspace, std::uint64_t cue, const std::function<void(Cue&)>& change);
void moveCue(Workspace& workspace, std::uint64_t cue, int by);
void selectCue(Workspace& workspace, std::uint64_t cue);
/// The nearest beat or bar of the show's song, as the window is set to snap, or else frame.
double snappedTime(const Workspace& workspace, double seconds);

/// Opens the scene of the selected cue, or of the one that plays, at its place in the song.
void editSelectedCue(Workspace& workspace);
/// Shows the show's timeline, at the time of the scene that played.
void returnToShow(Workspace& workspace);

/// The scenes of the show that have edits or no file, and so are saved along with it.
std::vector<std::shared_ptr<Document>> unsavedScenesOf(const Workspace& workspace);
/// A show's first file takes the song and the mappings that are in use.
void completeNewShow(Workspace& workspace);
EditedScenes editedScenesOf(const Workspace& workspace);
/// Opens cues' scenes as they are now, with their unsaved edits, on any thread.
CueOpener cueOpenerOf(const Workspace& workspace);

}  // namespace spindrift::ui
