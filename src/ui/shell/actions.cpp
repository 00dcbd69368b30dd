#include "ui/shell/actions.hpp"

#include <algorithm>

#include "scene/audio.hpp"
#include "scene/builtin.hpp"
#include "scene/reader.hpp"
#include "ui/widgets/boxes.hpp"

namespace spindrift::ui {

/// A show sets unsaved work aside for the next run to offer, and prompts only if that fails.
void Actions::leaveScene(const std::function<void()>& then) const {
  if (dialogs.exporting()) {
    return session.notices.tell("An export is running. Wait for it, or cancel it first.",
                                Notice::Kind::warning);
  }
  session.endRecording();
  const bool unseen = session.panelHidden || display.pixels == Size();
  if (unseen && (!session.document().unsaved() || session.setAside())) {
    dialogs.close();
    return then();
  }
  dialogs.protectUnsaved(then);
}

void Actions::openFile(const std::string& path) const {
  if (isSongFile(path)) {
    return followsSound(session.scene()) ? session.playSong(path) : leaveScene([this, path] {
      session.open(std::string(songSceneName));
      session.playSong(path);
    });
  }
  Scene scene = session.scene();
  if (!isImageFile(path) || !replaceEmitterImages(scene, {})) {
    return leaveScene([this, path] { session.open(path); });
  }
  session.notices.attempt([&] {
    replaceEmitterImages(scene, assetsIn({})(path));
    session.edit(std::move(scene));
    session.transport.seek(0);
    session.noticeCard();
  });
}

void Actions::openNextScene() const {
  if (show.current()) {
    return show.step(1);
  }
  const std::vector<std::string_view> names = galleryOrder();
  const auto next = std::find(names.begin(), names.end() - 1, session.document().title()) + 1;
  leaveScene([this, name = next == names.end() ? names.front() : *next] {
    session.open(std::string(name));
  });
}

/// It backs out of one thing at a time, from the innermost.
void Actions::escape() const {
  if (cancelTyping() || closePopup() || dialogs.exporting()) {
    return;
  }
  if (dialogs.active()) {
    dialogs.close();
  } else if (display.fullscreen && !ImGui::IsAnyItemActive()) {
    wishes.otherScreenMode = true;
  }
}

void Actions::moveInTime(Action action) const {
  Transport& transport = session.transport;
  const Scene& scene = session.scene();
  session.endRecording();
  const KeyCursor cursor = transport.cursorIn(scene);
  switch (action) {
    case Action::restart: return transport.restart(scene);
    case Action::step: return transport.step(scene, 1);
    case Action::stepBack: return transport.step(scene, -1);
    case Action::markStart: return transport.markStart(scene, cursor.moment.seconds);
    case Action::markEnd: return transport.markEnd(scene, cursor.moment.seconds);
    default: return timeline.perform(action);
  }
}

void Actions::runShow(Action action) const {
  switch (action) {
    case Action::chooseSong: return dialogs.pickSong();
    case Action::tap: return session.tapTempo();
    case Action::halveTempo: return session.scaleTempo(0.5);
    case Action::doubleTempo: return session.scaleTempo(2);
    case Action::hearTempo: return session.setMeter({});
    case Action::addToSet:
      return dialogs.pickFileToOpen(
          [this](const std::string& path) { show.set.scenes.push_back(path); });
    case Action::nextInSet: return show.step(1);
    case Action::previousInSet: return show.step(-1);
    case Action::blackout: show.blackout = !show.blackout; return;
    case Action::projector: session.projecting = !session.projecting; return;
    default: return show.go(static_cast<int>(action) - static_cast<int>(Action::firstScene));
  }
}

void Actions::perform(Action action) const {
  switch (action) {
    case Action::newScene: return dialogs.showStarters();
    case Action::open:
      return dialogs.pickFileToOpen([this](const std::string& path) { openFile(path); });
    case Action::gallery: return dialogs.showGallery();
    case Action::save: return dialogs.save(false);
    case Action::saveAs: return dialogs.save(true);
    case Action::pack: return dialogs.pack();
    case Action::flip: return session.flipEffect();
    case Action::exportAs: return dialogs.showExport();
    case Action::help: return dialogs.showShortcuts();
    case Action::nextScene: return openNextScene();
    case Action::quit: return leaveScene([this] { wishes.quit = true; });
    case Action::screenshot: return screenshots.ask();
    case Action::undo: return session.undo();
    case Action::redo: return session.redo();
    case Action::record: return session.toggleRecording();
    case Action::escape: return escape();
    case Action::fullscreen: wishes.otherScreenMode = true; return;
    case Action::pause: session.transport.paused = !session.transport.paused; return;
    case Action::loop: session.transport.endless = !session.transport.endless; return;
    case Action::hidePanel: session.panelHidden = !session.panelHidden; return;
    case Action::handles: session.settings.handles = !session.settings.handles; return;
    case Action::restart:
    case Action::step:
    case Action::stepBack:
    case Action::previousKey:
    case Action::nextKey:
    case Action::markStart:
    case Action::markEnd: return moveInTime(action);
    case Action::fitView: stage.fit(); [[fallthrough]];
    case Action::addKey:
    case Action::selectAllKeys:
    case Action::copyKeys:
    case Action::pasteKeys:
    case Action::deleteKeys:
    case Action::curves:
    case Action::foldTimeline: return session.panelHidden ? void() : timeline.perform(action);
    default: return runShow(action);
  }
}

}  // namespace spindrift::ui
