#pragma once

#include "ui/core/commands.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/panel/layer_list.hpp"
#include "ui/panel/panel.hpp"
#include "ui/player/mixer.hpp"
#include "ui/player/next_preview.hpp"
#include "ui/player/screenshots.hpp"
#include "ui/shell/screen_painter.hpp"
#include "ui/shell/window_options.hpp"
#include "ui/stage/stage_area.hpp"
#include "ui/timeline/timeline.hpp"

namespace spindrift::ui {

/// Everything in the window, without the window: it takes events, and paints a framebuffer. It
/// joins the workspace, the player and the views.
class Editor {
 public:
  Editor(WindowOptions options, Hardware hardware, const Display& display);
  /// Takes over the workspace of an editor whose GL context was lost, and goes on where that was.
  Editor(std::shared_ptr<Workspace> workspace, Hardware hardware, const Display& display);

  /// Looks after files, tasks and devices, and runs the commands that MIDI and OSC have sent.
  void update();
  /// One frame of the controls, which is cheap. `elapsed` is in seconds since the last.
  void respond(const Display& display, std::span<const InputEvent> events, double elapsed);
  /// Has the engine make the next picture, and waits for it briefly.
  void advance();
  void paint(GLuint framebuffer);

  /// With a projector, pictures are made at its size, and the stage shows them scaled.
  void projectAt(std::optional<Size> size) { projection_ = size; }
  const Texture& paintProjection();

  /// Whether the screen changes even without an event.
  [[nodiscard]] bool working() const;
  [[nodiscard]] std::string title() const;

  Workspace& workspace() { return workspace_; }
  [[nodiscard]] std::shared_ptr<Workspace> shareWorkspace() const { return sharedWorkspace_; }
  Player& player() { return mixer_.decks.current(); }

 private:
  struct Layout {
    Box bar;
    Box layers;
    Box stage;
    Box timeline;
    Box panel;
  };

  [[nodiscard]] const Command* commandIn(std::span<const InputEvent> events) const;
  void watchTypingGap(std::span<const InputEvent> events, double elapsed);
  void layOut();
  void drawViews();
  void drawMessages();
  [[nodiscard]] View pictureView() const;
  void beginPicture();
  void addPictures(ScreenPlan& plan, const std::function<PixelRect(const View&)>& placeOf);

  Display display_;
  std::optional<Gui> gui_;
  std::shared_ptr<Workspace> sharedWorkspace_;
  Workspace& workspace_ = *sharedWorkspace_;
  Mixer mixer_;
  NextPreview preview_;
  Screenshots screenshots_;

  Dialogs dialogs_{workspace_, player().hardware()};
  Panel panel_{workspace_, preview_, player().hardware().driver.software};
  LayerList layers_{workspace_};
  Timeline timeline_{workspace_};
  StageArea stage_{workspace_};

  ScreenPainter painter_;
  std::optional<Size> projection_;
  Texture projected_;
  Layout layout_;
  bool docked_ = false;
  std::vector<ImDrawList*> lists_;
  Stopwatch sincePicture_;
  std::optional<Stopwatch> sinceAsked_;  ///< The user last used a dialog, or saved.
  std::pair<std::string, bool> shownFileState_;
  std::uint64_t shownVersion_ = 0;
  /// The time since the last key of someone whose box has gone away under their fingers.
  std::optional<double> typingGap_;
};

}  // namespace spindrift::ui
