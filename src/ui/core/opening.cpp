#include "ui/core/opening.hpp"

#include <algorithm>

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
#include "ui/core/saving.hpp"
#include "ui/core/show_edits.hpp"
#include "ui/core/sound.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

/// A damaged file counts, so that opening it says what is wrong.
bool holdsShow(const std::string& path) try {
  return extensionOf(path) == ".toml" && isShow(outlineOf(sourceNamed(path)));
} catch (const InputError&) {
  return true;
}

}  // namespace

void makeCurrent(Workspace& workspace, const OpenedScene& opened, const SceneOpener& reopen,
                 const fs::path& recoveryCopy) {
  workspace.notices.clear();
  for (const std::string& warning : opened.warnings) {
    workspace.notices.warn(withLabels(warning));
  }
  const std::shared_ptr<Document> document = workspace.add(opened, reopen, recoveryCopy);
  // A recovered document takes the place of its file's own scene in the set list.
  for (SetList::Entry& entry : workspace.setList.entries) {
    if (!isShow(document->scene()) && entry.source == document->file().source()) {
      entry.document = document;
    }
  }
  workspace.open(document);
}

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
  const auto finish = [&workspace, then](bool isOtherShow, const Then& show) {
    leaveDocument(workspace, isOtherShow, [=] {
      show();
      then ? then() : void();
    });
  };
  // Opening the current one again is how to go back to its file.
  if (const std::shared_ptr<Document> open = workspace.find(sourceNamed(name));
      open && (open != workspace.current() || workspace.setList.find(*open))) {
    workspace.opening.cancel();
    return finish(isShow(open->scene()) && open != workspace.setList.show,
                  [&workspace, open] { workspace.open(open); });
  }
  const SceneOpener opener = workspace.opener;
  const auto work = [=, &workspace](Task::Control& control) {
    return [=, &workspace, opened = opener(name, control.reporter())] {
      try {
        requirePlayable(workspace.scene(), opened.scene, workspace.status.mostParticles);
      } catch (const InputError& error) {
        throw InputError("{}: {}", name, error.what());
      }
      finish(isShow(opened.scene), [=, &workspace] { makeCurrent(workspace, opened, opener); });
    };
  };
  workspace.opening = workspace.runner.start("Opening " + fs::path(name).filename().string(), work);
}

void openStarter(Workspace& workspace, std::string_view name) {
  Scene scene = starterScene(name);
  scene.description.clear();
  workspace.opening.cancel();
  leaveDocument(workspace, false, [&workspace, scene] {
    makeCurrent(workspace, {scene, "untitled"}, {});
    workspace.window.tab = Tab::layers;
  });
}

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
