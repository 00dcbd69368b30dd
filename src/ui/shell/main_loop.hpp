#pragma once

#include "ui/shell/editor.hpp"
#include "ui/shell/frame_clock.hpp"
#include "ui/shell/projector.hpp"

namespace spindrift::ui {

/// The window with its editor, and the turn of its loop: input, then the scene, then a frame.
class MainLoop {
 public:
  explicit MainLoop(const WindowOptions& options);
  MainLoop(const MainLoop&) = delete;
  MainLoop& operator=(const MainLoop&) = delete;
  /// Ends a take, and saves the settings.
  ~MainLoop();

  /// Waits for something to happen, and draws a frame if it has. It takes input for up to
  /// `inputSeconds` first, so that slow pictures do not hold up a run of clicks and keys.
  void turn(double inputSeconds = 0.05);

  Window& window() { return window_; }
  Workspace& workspace() { return workspace_; }

 private:
  void respond(const Display& display, double inputSeconds);
  void openOrCloseProjector();
  void frame();

  Window window_;
  Editor editor_;
  Workspace& workspace_ = editor_.workspace();
  ShowOptions show_;
  std::optional<Projector> projector_;
  FrameClock clock_;
  Stopwatch sinceResponse_;
};

}  // namespace spindrift::ui
