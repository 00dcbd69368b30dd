#pragma once

#include "import/shows.hpp"
#include "ui/core/workspace.hpp"

// Opening documents, and what a dropped file does.
namespace spindrift::ui {

/// Makes a document of it, and shows that with no question.
void makeCurrent(Workspace& workspace, const OpenedScene& opened, const SceneOpener& reopen,
                 const std::filesystem::path& recoveryCopy = {});

/// What a drop does. useAsBackdropOrOverlay() takes the files that it can, but a video leaves the
/// scene that the window starts with for one that suits footage. Another image goes into the
/// scene's image emitters, if it has any, and a song goes to a scene that follows sound. Anything
/// else opens as a scene, or becomes a cue of the show whose timeline is up.
void openFile(Workspace& workspace, const std::string& path);
/// Reads a built-in scene or a file in the background, and then shows it.
void openDocument(Workspace& workspace, const std::string& name, const Then& then = {});
void openStarter(Workspace& workspace, std::string_view name);

/// Asks for a scene, an effect, an image, a song or a video.
void chooseFile(Workspace& workspace, const std::function<void(const std::string&)>& use);
/// Reads an effect with y pointing the other way, and keeps the edits.
void flipEffect(Workspace& workspace);
/// Says so if an image of the scene seems to have a plain background.
void suggestKeyOut(Workspace& workspace);

}  // namespace spindrift::ui
