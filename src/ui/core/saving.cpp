#include "ui/core/saving.hpp"

#include <algorithm>

#include "base/file.hpp"
#include "scene/builtin.hpp"
#include "ui/core/recording.hpp"
#include "ui/core/show.hpp"
#include "ui/core/show_edits.hpp"
#include "ui/core/sound.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;
using Documents = std::vector<std::shared_ptr<Document>>;

/// No question may cover a show, and nobody could answer one in a minimised window.
bool canAsk(const Workspace& workspace) {
  return !workspace.window.panelHidden && !workspace.window.minimised;
}

/// A show that has a file counts too if saving a scene would give one of its cues a new name.
bool needsSaving(const Workspace& workspace, const std::shared_ptr<Document>& document) {
  const auto lacksFile = [](const std::shared_ptr<Document>& scene) {
    return scene->unsaved() && !scene->file().isSceneFile();
  };
  return document->unsaved() ||
         (document == workspace.setList.show && document->file().isSceneFile() &&
          std::ranges::any_of(unsavedScenesOf(workspace), lacksFile));
}

/// Asks about each unsaved one in turn. They are discarded only once the last has been answered, so
/// cancelling loses nothing.
void askToSave(Workspace& workspace, const Documents& documents, const Then& then,
               std::size_t from = 0) {
  while (from < documents.size() && !needsSaving(workspace, documents[from])) {
    ++from;
  }
  if (from == documents.size()) {
    for (const std::shared_ptr<Document>& document : documents) {
      document->unsaved() ? document->discard() : void();
    }
    return then();
  }
  const Then next = [=, &workspace] { askToSave(workspace, documents, then, from + 1); };
  const bool hasScenes =
      documents[from] == workspace.setList.show && !unsavedScenesOf(workspace).empty();
  workspace.ask(
      Question{"Unsaved changes",
               fmt::format("Save your changes to {}{}?", documents[from]->title(),
                           hasScenes ? " and its scenes" : ""),
               {{"Save", [=, &workspace] { save(workspace, documents[from], false, next); }},
                {"Discard", next},
                {"Cancel"}}});
}

/// The open show and those of its scenes that it would save, except `kept`.
Documents showAndItsScenes(const Workspace& workspace, const Document* kept) {
  Documents documents = unsavedScenesOf(workspace);
  std::erase_if(documents, [&](const auto& each) { return each.get() == kept; });
  documents.insert(documents.begin(), workspace.setList.show);
  return documents;
}

/// Saves each document in turn. The last goes to `path`. The others are scenes of that show, and go
/// to their own files or else beside it. Before an audience, that is done in the background.
void writeEach(Workspace& workspace, Documents documents, const fs::path& path, NewFile lastFile,
               const Then& then) {
  if (documents.empty()) {
    return then ? then() : void();
  }
  const std::shared_ptr<Document> document = documents.front();
  documents.erase(documents.begin());
  const SceneFile& file = document->file();
  const fs::path beside = path.parent_path() / (file.title() + ".toml");
  const fs::path target = documents.empty() ? path
                          : file.isSceneFile() && !file.changedElsewhere()
                              ? file.path()
                              : unusedPath(beside == path ? numbered(beside, 2) : beside);
  const Then next = [documents, path, target, lastFile, then, &workspace, &file] {
    followCues(workspace);
    documents.empty() ? rememberFile(workspace, file.path()) : void();
    workspace.notices.add(
        fmt::format("Saved {}{}", target.string(),
                    file.hasOverrides() ? ", without the command line's changes" : ""));
    writeEach(workspace, documents, path, lastFile, then);
  };
  const NewFile newFile = documents.empty() ? lastFile : NewFile::withoutOverrides;
  if (!then && (workspace.window.projecting || workspace.window.panelHidden)) {
    return document->startSaving(target, newFile, next);
  }
  document->save(target, newFile);
  next();
}

}  // namespace

bool isExporting(Workspace& workspace) {
  if (workspace.document().exporting.running()) {
    workspace.notices.warn("An export is running. Wait for it, or cancel it first.");
  }
  return workspace.document().exporting.running();
}

void leaveDocument(Workspace& workspace, bool forOtherShow, const Then& then) {
  endTake(workspace);
  workspace.document().endEdit();
  Documents documents =
      forOtherShow && workspace.setList.show ? showAndItsScenes(workspace, nullptr) : Documents();
  if (!workspace.playsShow() && !workspace.setList.find(workspace.document())) {
    documents.insert(documents.begin(), workspace.current());
  }
  canAsk(workspace) ? askToSave(workspace, documents, then) : then();
}

void leaveShow(Workspace& workspace, const Then& then, const Document* kept) {
  const bool asks = workspace.setList.show != nullptr && canAsk(workspace);
  askToSave(workspace, asks ? showAndItsScenes(workspace, kept) : Documents(), then);
}

void save(Workspace& workspace, const std::shared_ptr<Document>& document, bool asksForName,
          const Then& then) {
  endTake(workspace);
  const SceneFile& file = document->file();
  const auto write = [=, &workspace, &file](const fs::path& path) {
    // A scene that took over a song keeps it under a new name, as it keeps the command line's
    // changes.
    if (path != file.path() && document == workspace.current() &&
        !workspace.setList.find(*document)) {
      keepCarriedSong(workspace);
    }
    Documents documents;
    if (document == workspace.setList.show) {
      file.path().empty() ? completeNewShow(workspace) : void();
      documents = unsavedScenesOf(workspace);
    }
    documents.push_back(document);
    // Only Save As makes a copy of a show's scene as the command line has changed it.
    const bool isCued = !asksForName && workspace.setList.find(*document);
    writeEach(workspace, documents, path,
              isCued ? NewFile::withoutOverrides : NewFile::withOverrides, then);
  };
  const bool changed = file.changedElsewhere();
  if (!asksForName && file.isSceneFile() && !changed) {
    return write(file.path());
  }
  workspace.ask(FileRequest{
      .title = isShow(document->scene()) ? "Save the show" : "Save the scene",
      .extensions = {".toml"},
      .use = write,
      .suggestedName = file.title() + ".toml",
      .warning =
          changed ? "The file was changed elsewhere, and saving over it would lose that." : "",
      .folder = file.path().parent_path()});
}

void closeShow(Workspace& workspace) {
  askToSave(workspace, showAndItsScenes(workspace, workspace.playing().get()), [&workspace] {
    if (workspace.playsShow()) {
      const std::shared_ptr<Document> playing = workspace.playing();
      workspace.open(playing
                         ? playing
                         : workspace.add(openScene(std::string(songSceneName)), workspace.opener));
    }
    workspace.adoptShow(nullptr);
  });
}

void pack(Workspace& workspace) {
  endTake(workspace);
  // In a folder that has other files, it gets a folder of its own.
  const auto placeFor = [](const fs::path& path) {
    std::error_code absent;
    const bool crowded =
        !fs::exists(path, absent) && !fs::is_empty(path.parent_path(), absent) && !absent;
    return crowded ? fs::path(path).replace_extension() / path.filename() : path;
  };
  const auto write = [&workspace, placeFor](const fs::path& chosen) {
    const fs::path path = placeFor(chosen);
    const bool inSet = workspace.setList.find(workspace.document()).has_value();
    std::string notice =
        (workspace.playsShow() ? "Packed the show into " : "Packed the scene into ") +
        path.parent_path().string();
    for (const std::string& copy :
         workspace.document().file().pack(inSet ? workspace.document().scene() : workspace.scene(),
                                          path, editedScenesOf(workspace))) {
      notice += "\n" + copy;
    }
    workspace.notices.add(notice);
  };
  workspace.ask(FileRequest{
      workspace.playsShow() ? "Pack the show and its files" : "Pack the scene and its files",
      {".toml"},
      write,
      fmt::format("{0}-packed/{0}.toml", workspace.document().title()),
      [placeFor](const fs::path& path) {
        std::error_code absent;
        return fs::exists(placeFor(path), absent);
      }});
}

void quit(Workspace& workspace) {
  if (isExporting(workspace)) {
    return;
  }
  endTake(workspace);
  workspace.document().endEdit();
  workspace.closeDialog();
  // Saving the show saves its scenes, so it is asked about first.
  Documents documents = workspace.documents();
  std::stable_partition(documents.begin(), documents.end(),
                        [](const auto& each) { return isShow(each->scene()); });
  const Then leave = [&workspace] { workspace.window.quitting = true; };
  const Then keepCopies = [&] {
    std::ranges::for_each(workspace.documents(), &Document::writeRecoveryCopy);
  };
  !canAsk(workspace) && workspace.notices.attempt(keepCopies)
      ? leave()
      : askToSave(workspace, documents, leave);
}

void rememberFile(Workspace& workspace, const fs::path& file) {
  try {
    if (!file.empty()) {
      addRecentFile(file);
      workspace.recent = recentFiles();
    }
  } catch (const std::runtime_error&) {
    // A list that cannot be kept is no reason to interrupt the work.
  }
}

}  // namespace spindrift::ui
