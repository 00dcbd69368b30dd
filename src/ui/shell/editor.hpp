#pragma once

#include "ui/panel/panel.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/screen_painter.hpp"
#include "ui/shell/window_options.hpp"

namespace spindrift::ui {

/// Everything in the window, without the window: it takes events, and paints a framebuffer.
class Editor {
 public:
  Editor(WindowOptions options, Hardware hardware, const Display& display);

  /// One frame of the controls, which is cheap. `elapsed` is in seconds since the last.
  void respond(const Display& display, std::span<const InputEvent> events, double elapsed);
  /// Has the engine make the next picture, and waits for it briefly.
  void advance();
  void paint(GLuint framebuffer);
  /// Looks after files and devices, and does what MIDI and OSC have asked for.
  void upkeep();

  /// With a projector, pictures are made at its size, and the stage shows them scaled.
  void projectAt(std::optional<Size> size) { projection_ = size; }
  const Texture& paintProjection();

  void perform(Action action) { actions_.perform(action); }
  void openFile(const std::string& path) { actions_.openFile(path); }

  /// Whether the screen changes even without an event.
  [[nodiscard]] bool working() const;
  [[nodiscard]] bool exporting() const { return dialogs_.exporting(); }
  [[nodiscard]] std::string title() const;
  Player& player() { return decks_.current(); }
  Show& show() { return show_; }
  Session& session() { return session_; }
  Wishes& wishes() { return wishes_; }

 private:
  struct Layout {
    Box stage;
    Box timeline;
    Box panel;
  };

  [[nodiscard]] std::optional<Action> shortcutIn(std::span<const InputEvent> events) const;
  void layOut();
  void followPlayhead();
  Asked drawControls();
  void drawMessages();
  [[nodiscard]] View pictureView() const;
  void beginPicture();
  void addPictures(ScreenPlan& plan, const std::function<PixelRect(const View&)>& placeOf);

  Display display_;
  std::optional<Gui> gui_;
  Session session_;
  Decks decks_;
  Show show_;
  Dialogs dialogs_{session_, player().hardware()};
  Panel panel_{session_, dialogs_, show_, player().hardware().driver};
  Timeline timeline_{session_};
  StageArea stage_{session_};
  Screenshots screenshots_;
  Wishes wishes_;
  Actions actions_{display_, session_, show_, dialogs_, timeline_, stage_, screenshots_, wishes_};
  ScreenPainter painter_;
  std::optional<Size> projection_;
  Texture projected_;

  Layout layout_;
  std::vector<ImDrawList*> lists_;
  KeyCursor panelCursor_;
  Stopwatch sincePanelCursor_;
  Stopwatch sincePicture_;
  std::optional<Stopwatch> sinceSpokenTo_;
  std::string shownError_;
  bool docked_ = false;
};

}  // namespace spindrift::ui
