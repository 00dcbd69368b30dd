#pragma once

#include "ui/dialogs/dialogs.hpp"
#include "ui/shell/commands.hpp"
#include "ui/shell/screenshots.hpp"
#include "ui/show/show.hpp"
#include "ui/stage/stage_area.hpp"
#include "ui/timeline/timeline.hpp"

namespace spindrift::ui {

/// What the editor asks of its window.
struct Wishes {
  bool quit = false;
  bool otherScreenMode = false;
};

/// Carries out what keys, menus and dropped files ask for, without losing unsaved work.
struct Actions {
  const Display& display;
  Session& session;
  Show& show;
  Dialogs& dialogs;
  Timeline& timeline;
  StageArea& stage;
  Screenshots& screenshots;
  Wishes& wishes;

  void perform(Action action) const;
  /// An image goes into the scene's image emitters, if it has any, and a song to a scene that
  /// follows sound.
  void openFile(const std::string& path) const;

 private:
  void leaveScene(const std::function<void()>& then) const;
  void openNextScene() const;
  void escape() const;
  void runShow(Action action) const;
  void moveInTime(Action action) const;
};

}  // namespace spindrift::ui
