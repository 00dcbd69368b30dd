#pragma once

#include "import/shows.hpp"
#include "ui/core/workspace.hpp"

// Opening, saving and closing documents. Unsaved work goes only after a question.
namespace spindrift::ui {

/// What a drop does. useAsBackdropOrOverlay() takes the files that it can, but a video leaves the
/// scene that the window starts with for one that suits footage. Another image goes into the
/// scene's image emitters, if it has any, and a song goes to a scene that follows sound. Anything
/// else opens as a scene, or becomes a cue of the show whose timeline is up.
void openFile(Workspace& workspace, const std::string& path);
/// Reads a built-in scene or a file in the background, and then shows it.
void openDocument(Workspace& workspace, const std::string& name,
                  const std::function<void()>& then = {});
void openStarter(Workspace& workspace, std::string_view name);

/// Asks for a name if the document has no file, or if its file has changed elsewhere. The open show
/// is saved with its edited scenes.
void save(Workspace& workspace, const std::shared_ptr<Document>& document, bool asksForName,
          const std::function<void()>& then = {});
/// Asks about its unsaved edits first. The scene that plays stays.
void closeShow(Workspace& workspace);
void pack(Workspace& workspace);
/// Asks about each document with unsaved edits first.
void quit(Workspace& workspace);
/// Asks about each recovery copy that no open document owns.
void offerRecovery(Workspace& workspace);

/// Asks for a scene, an effect, an image, a song or a video.
void chooseFile(Workspace& workspace, const std::function<void(const std::string&)>& use);
/// Reads an effect with y pointing the other way, and keeps the edits.
void flipEffect(Workspace& workspace);
/// Puts a file at the head of the recent ones.
void rememberFile(Workspace& workspace, const std::filesystem::path& file);
/// Says so if an image of the scene seems to have a plain background.
void suggestKeyOut(Workspace& workspace);

}  // namespace spindrift::ui
