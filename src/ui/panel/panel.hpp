#pragma once

#include "ui/dialogs/dialogs.hpp"
#include "ui/panel/speed_tab.hpp"
#include "ui/shell/commands.hpp"
#include "ui/shell/gui.hpp"

namespace spindrift::ui {

/// The side panel, the transport bar and the notices. They leave the rest of the window to the
/// stage.
class Panel {
 public:
  Panel(Session& session, Dialogs& dialogs, const gl::Driver& driver)
      : session_(session), dialogs_(dialogs), speed_(session, driver.software) {}

  /// The stage's part of a window, from its top left corner, at the present font size.
  static ImVec2 stageArea(ImVec2 window);

  /// Returns what was asked for by a menu or a button.
  std::optional<Action> draw();
  /// Takes the time between two pictures.
  void addFrame(double seconds) { speed_.addFrame(seconds); }
  [[nodiscard]] bool showsLayers() const { return showsLayers_; }

 private:
  void menus();
  void countSlider();
  void tabs();
  void transport();
  void timeline();
  void notices(ImVec2 stage) const;

  Session& session_;
  Dialogs& dialogs_;
  SpeedTab speed_;
  std::optional<Action> asked_;
  bool showsLayers_ = true;
};

}  // namespace spindrift::ui
