#include "ui/core/files.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "base/error.hpp"
#include "base/file.hpp"
#include "image/decode.hpp"
#include "scene/builtin.hpp"
#include "scene/matching.hpp"
#include "scene/reader.hpp"
#include "sound/song.hpp"
#include "ui/core/assets.hpp"
#include "ui/core/labels.hpp"
#include "ui/core/recording.hpp"
#include "ui/core/show.hpp"
#include "ui/core/show_edits.hpp"
#include "ui/core/sound.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;
using Then = std::function<void()>;
using Documents = std::vector<std::shared_ptr<Document>>;

/// No question may cover a show, and nobody could answer one in a minimised window.
bool canAsk(const Workspace& workspace) {
  return !workspace.window.panelHidden && !workspace.window.minimised;
}

/// Says so if an export must end first.
bool isExporting(Workspace& workspace) {
  if (workspace.document().exporting.running()) {
    workspace.notices.warn("An export is running. Wait for it, or cancel it first.");
  }
  return workspace.document().exporting.running();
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

/// Runs `then`, which shows another document. The current one stays open if it is the show or in
/// it, or if there is no asking about its edits.
void leaveDocument(Workspace& workspace, const Then& then) {
  endTake(workspace);
  workspace.document().endEdit();
  const bool staysOpen =
      workspace.playsShow() || workspace.setList.find(workspace.document()) || !canAsk(workspace);
  staysOpen ? then() : askToSave(workspace, {workspace.current()}, then);
}

/// Runs `then`, which opens another show. That must not take over the edits of this one's scenes.
void leaveShow(Workspace& workspace, const Then& then) {
  if (!workspace.setList.show || !canAsk(workspace)) {
    return then();
  }
  Documents documents = unsavedScenesOf(workspace);
  documents.insert(documents.begin(), workspace.setList.show);
  askToSave(workspace, documents, then);
}

void showOpened(Workspace& workspace, const OpenedScene& opened, const SceneOpener& reopen,
                const fs::path& recoveryCopy = {}) {
  workspace.notices.clear();
  for (const std::string& warning : opened.warnings) {
    workspace.notices.warn(withLabels(warning));
  }
  const std::shared_ptr<Document> document = workspace.add(opened, reopen, recoveryCopy);
  // A recovered document takes the place of its file's own scene in the set list.
  for (SetList::Entry& entry : workspace.setList.entries) {
    if (!isShow(document->scene()) && !entry.source.empty() &&
        entry.source == document->file().source()) {
      entry.document = document;
    }
  }
  workspace.open(document);
}

/// The document that was showing stays open if it has unsaved edits, as an earlier recovered one
/// has.
void recover(Workspace& workspace, const fs::path& copy, const Then& then) {
  const auto work = [=, &workspace](Task::Control& control) -> Task::Finish {
    try {
      return [=, &workspace, opened = openCopy(copy, control.reporter())] {
        then();
        showOpened(workspace, opened, workspace.opener, copy);
      };
    } catch (const InputError& error) {
      return [=] {
        then();
        throw InputError("{}. The copy is kept.", error.what());
      };
    }
  };
  workspace.opening = workspace.runner.start("Recovering " + copy.stem().string(), work);
}

void offerCopies(Workspace& workspace, std::vector<fs::path> copies) {
  if (copies.empty()) {
    return;
  }
  const fs::path copy = copies.front();
  copies.erase(copies.begin());
  const Then next = [copies, &workspace] { offerCopies(workspace, copies); };
  const Then discard = [=] {
    next();
    Autosave(copy).remove();
  };
  const std::time_t written = std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(
      writeTimeOf(copy).value_or(fs::file_time_type::clock::now())));
  workspace.ask(Question{"Unsaved work",
                         fmt::format("Your changes to {} of {:%F %R} were never saved.",
                                     copy.stem().string(), *std::localtime(&written)),
                         {{"Recover", [=, &workspace] { recover(workspace, copy, next); }},
                          {"Discard", discard},
                          {"Later", next}}});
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

/// A damaged file counts, so that opening it says what is wrong.
bool holdsShow(const std::string& path) try {
  return extensionOf(path) == ".toml" && isShow(outlineOf(sourceNamed(path)));
} catch (const InputError&) {
  return true;
}

}  // namespace

void openFile(Workspace& workspace, const std::string& path) {
  if (isExporting(workspace)) {
    return;
  }
  workspace.closeDialog();
  if (workspace.opening.running() || workspace.document().loading.running()) {
    return workspace.waitingFiles.push_back(path);
  }
  if (workspace.playsShow() && !isSongFile(path) && !isImageFile(path) && !holdsShow(path)) {
    return addCue(workspace, sourceNamed(path));
  }
  Scene scene = workspace.document().scene();
  const bool isUntouched = workspace.document().file().source() == defaultSceneName &&
                           !workspace.document().unsaved() && workspace.showsPlayTab();
  if (useAsModel(workspace, path) || (!isUntouched && useAsBackdropOrOverlay(workspace, path))) {
    return;
  }
  if (isSongFile(path)) {
    const Then choose = [&workspace, path] { chooseSong(workspace, path); };
    followsSound(scene) ? choose() : openDocument(workspace, std::string(songSceneName), choose);
  } else if (isImageFile(path) && replaceEmitterImages(scene, {})) {
    workspace.document().editOnce(
        [&](Scene& edited) { replaceEmitterImages(edited, assetsIn({})(path)); });
    endTake(workspace);
    workspace.document().transport.seek(0);
    suggestKeyOut(workspace);
  } else {
    openDocument(workspace, path);
  }
}

void openDocument(Workspace& workspace, const std::string& name, const Then& then) {
  const auto finish = [&workspace, then](const Then& show) {
    leaveDocument(workspace, [=] {
      show();
      then ? then() : void();
    });
  };
  // Opening the current one again is how to go back to its file.
  if (const std::shared_ptr<Document> open = workspace.find(sourceNamed(name));
      open && (open != workspace.current() || workspace.setList.find(*open))) {
    workspace.opening.cancel();
    return finish([&workspace, open] { workspace.open(open); });
  }
  const SceneOpener opener = workspace.opener;
  const auto work = [=, &workspace](Task::Control& control) {
    return [=, &workspace, opened = opener(name, control.reporter())] {
      try {
        requirePlayable(workspace.scene(), opened.scene, workspace.status.mostParticles);
      } catch (const InputError& error) {
        throw InputError("{}: {}", name, error.what());
      }
      const Then show = [=, &workspace] { showOpened(workspace, opened, opener); };
      finish(isShow(opened.scene) ? [=, &workspace] { leaveShow(workspace, show); } : show);
    };
  };
  workspace.opening = workspace.runner.start("Opening " + fs::path(name).filename().string(), work);
}

void openStarter(Workspace& workspace, std::string_view name) {
  Scene scene = starterScene(name);
  scene.description.clear();
  workspace.opening.cancel();
  leaveDocument(workspace, [&workspace, scene] {
    showOpened(workspace, {scene, "untitled"}, {});
    workspace.window.tab = Tab::layers;
  });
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
  askToSave(workspace, {workspace.setList.show}, [&workspace] {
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
    for (const std::string& copy : workspace.document().file().pack(
             withNamedCues(inSet ? workspace.document().scene() : workspace.scene()), path,
             editedScenesOf(workspace))) {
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

void offerRecovery(Workspace& workspace) { offerCopies(workspace, abandonedCopies()); }

void chooseFile(Workspace& workspace, const std::function<void(const std::string&)>& use) {
  std::vector<std::string> extensions{".toml", ".pex", ".plist", ".json"};
  extensions.insert(extensions.end(), imageExtensions.begin(), imageExtensions.end());
  extensions.insert(extensions.end(), songExtensions.begin(), songExtensions.end());
  extensions.insert(extensions.end(), videoExtensions.begin(), videoExtensions.end());
  extensions.insert(extensions.end(), modelExtensions.begin(), modelExtensions.end());
  workspace.ask(FileRequest{"Open a scene, an effect, an image, a song, a video or a model",
                            extensions, [use](const fs::path& path) { use(path.string()); }});
}

void flipEffect(Workspace& workspace) {
  Document& document = workspace.document();
  const Scene up = openScene(document.file().path().string(), YAxis::up).scene;
  const Scene down = openScene(document.file().path().string(), YAxis::down).scene;
  document.editOnce([&](Scene& scene) {
    // It points up now if taking the values of that reading would leave it as it is.
    const bool pointsUp = withEdits(up, down, scene) == scene;
    scene = pointsUp ? withEdits(down, up, scene) : withEdits(up, down, scene);
  });
  document.transport.seek(document.transport.seconds());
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

void suggestKeyOut(Workspace& workspace) {
  for (const Layer& layer : workspace.scene().layers) {
    const Emitter& emitter = layer.emitter;
    if (emitter.shape == kernel::emitImage && emitter.image.image && !emitter.image.video &&
        emitter.keyOut == KeyColor::none && keyColorOf(*emitter.image.image) != KeyColor::none) {
      workspace.notices.add(
          "To remove this image's plain background, use Key out, on the Emitter page of the Layers "
          "tab.");
    }
  }
}

}  // namespace spindrift::ui
