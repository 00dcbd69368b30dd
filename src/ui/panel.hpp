#pragma once

#include <array>

#include "ui/commands.hpp"
#include "ui/dialogs.hpp"
#include "ui/gui.hpp"

namespace spindrift::ui {

/// The side panel, the transport bar and the notices. They leave the rest of the window to the
/// stage.
class Panel {
 public:
  Panel(Session& session, Dialogs& dialogs, const gl::Driver& driver)
      : session_(session), dialogs_(dialogs), driver_(driver) {}

  /// The stage's part of a window, from its top left corner, at the present font size.
  static ImVec2 stageArea(ImVec2 window);

  /// Returns what was asked for by a menu or a button.
  std::optional<Action> draw();
  /// Takes the time between two pictures.
  void addFrame(double seconds);
  [[nodiscard]] bool showsLayers() const { return showsLayers_; }

 private:
  void menus();
  void countSlider();
  void tabs();
  void speedTab();
  void transport();
  void timeline();
  void notices(ImVec2 stage) const;

  Session& session_;
  Dialogs& dialogs_;
  const gl::Driver& driver_;
  std::optional<Action> asked_;
  bool showsLayers_ = true;
  std::array<float, 120> frameTimes_{};
  double frameSeconds_ = 1.0 / 60;
  double ticksPerFrame_ = 1;
  StageTimes stages_{};
  double targetRate_ = 60;
};

}  // namespace spindrift::ui
