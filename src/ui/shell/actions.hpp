#pragma once

#include "ui/dialogs/dialogs.hpp"
#include "ui/shell/commands.hpp"

namespace spindrift::ui {

/// Carries out what keys, menus and dropped files ask for, without losing unsaved work.
class Actions {
 public:
  Actions(Window& window, Session& session, Dialogs& dialogs)
      : window_(window), session_(session), dialogs_(dialogs) {}

  void perform(Action action);
  /// An image goes into the scene's image emitters, if it has any.
  void openFile(const std::string& path);

  [[nodiscard]] bool quitting() const { return quitting_; }
  bool takeScreenshotRequest() { return std::exchange(wantsScreenshot_, false); }

 private:
  void leaveScene(const std::function<void()>& then);
  void openNextScene();
  Dialogs& visibleDialogs();
  void escape();

  Window& window_;
  Session& session_;
  Dialogs& dialogs_;
  bool wantsScreenshot_ = false;
  bool quitting_ = false;
};

}  // namespace spindrift::ui
