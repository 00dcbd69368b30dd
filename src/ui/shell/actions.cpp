#include "ui/shell/actions.hpp"

#include <algorithm>

#include "scene/builtin.hpp"
#include "scene/reader.hpp"
#include "ui/shell/gui.hpp"

namespace spindrift::ui {

/// A show sets unsaved work aside for the next run to offer, and prompts only if that fails.
void Actions::leaveScene(const std::function<void()>& then) {
  if (dialogs_.exporting()) {
    return session_.notices.tell("An export is running. Wait for it, or cancel it first.",
                                 Notice::Kind::warning);
  }
  session_.endRecording();
  const bool unseen = session_.panelHidden || window_.framebufferSize() == Size();
  if (unseen && (!session_.document().unsaved() || session_.setAside())) {
    return then();
  }
  visibleDialogs().protectUnsaved(then);
}

void Actions::openFile(const std::string& path) {
  Scene scene = session_.scene();
  if (!isImageFile(path) || !replaceEmitterImages(scene, {})) {
    return leaveScene([this, path] { session_.open(path); });
  }
  session_.notices.attempt([&] {
    replaceEmitterImages(scene, assetsIn({})(path));
    session_.edit(std::move(scene));
    session_.controls.seekTo = 0;
  });
}

void Actions::openNextScene() {
  const std::vector<std::string_view> names = builtinSceneNames();
  const auto next = std::find(names.begin(), names.end() - 1, session_.document().title()) + 1;
  leaveScene([this, name = next == names.end() ? names.front() : *next] {
    session_.open(std::string(name));
  });
}

Dialogs& Actions::visibleDialogs() {
  session_.panelHidden = false;
  return dialogs_;
}

void Actions::escape() {
  if (dialogs_.active()) {
    dialogs_.close();
  } else if (window_.fullscreen() && !ImGui::IsAnyItemActive()) {
    window_.toggleFullscreen();
  }
}

void Actions::perform(Action action) {
  Controls& controls = session_.controls;
  switch (action) {
    case Action::open:
      return visibleDialogs().pickFileToOpen([this](const std::string& path) { openFile(path); });
    case Action::gallery: return visibleDialogs().showGallery();
    case Action::save: return visibleDialogs().save(false);
    case Action::saveAs: return visibleDialogs().save(true);
    case Action::exportAs: return visibleDialogs().showExport();
    case Action::help: return visibleDialogs().showKeys();
    case Action::nextScene: return openNextScene();
    case Action::quit: return leaveScene([this] { quitting_ = true; });
    case Action::undo: return session_.undo();
    case Action::redo: return session_.redo();
    case Action::record: return session_.toggleRecording();
    case Action::fullscreen: return window_.toggleFullscreen();
    case Action::escape: return escape();
    case Action::screenshot: wantsScreenshot_ = true; return;
    case Action::pause: controls.paused = !controls.paused; return;
    case Action::step: controls.paused = controls.step = true; return;
    case Action::restart: controls.seekTo = 0; return;
    case Action::hidePanel: session_.panelHidden = !session_.panelHidden; return;
    case Action::handles: session_.settings.handles = !session_.settings.handles; return;
  }
}

}  // namespace spindrift::ui
