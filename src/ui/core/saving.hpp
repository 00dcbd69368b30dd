#pragma once

#include "ui/core/workspace.hpp"

// Saving and closing documents. Unsaved work goes only after a question.
namespace spindrift::ui {

/// Says so if an export must end first.
bool isExporting(Workspace& workspace);
/// Asks about the edits that `then` would leave behind by showing another document. The open show
/// and its scenes stay open, unless that is another show, which must not take over their edits.
void leaveDocument(Workspace& workspace, bool forOtherShow, const Then& then);
/// The same for the show alone. The next one takes the scene that is `kept` as it is.
void leaveShow(Workspace& workspace, const Then& then, const Document* kept = nullptr);

/// Asks for a name if the document has no file, or if its file has changed elsewhere. The open show
/// is saved with its edited scenes.
void save(Workspace& workspace, const std::shared_ptr<Document>& document, bool asksForName,
          const Then& then = {});
/// Asks about its unsaved edits first. The scene that plays stays.
void closeShow(Workspace& workspace);
void pack(Workspace& workspace);
/// Asks about each document with unsaved edits first.
void quit(Workspace& workspace);
/// Puts a file at the head of the recent ones.
void rememberFile(Workspace& workspace, const std::filesystem::path& file);

}  // namespace spindrift::ui
