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
  [[nodiscard]] Hardware hardware();
  /// The part of a turn after the wait. Returns whether it drew a frame.
  bool step(bool woken, double inputSeconds);
  void respond(const Display& display, double inputSeconds);
  void openOrCloseProjector();
  void frame();
  void recoverFromReset();

  Window window_;
  CpuOptions cpu_;
  BackendChoice backend_;
  ScreenOptions screen_;
  std::shared_ptr<Workspace> keptWorkspace_;  ///< It outlives an editor whose context is lost.
  std::optional<Editor> editor_;
  Workspace& workspace_ = editor_->workspace();
  std::optional<Projector> projector_;
  FrameClock clock_;
  Stopwatch sinceResponse_;
  std::optional<Stopwatch> sinceReset_;
};

}  // namespace spindrift::ui
