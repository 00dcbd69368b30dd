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

  void perform(Action action) { actions_.perform(action); }
  void openFile(const std::string& path) { actions_.openFile(path); }

  /// Whether the screen changes even without an event.
  [[nodiscard]] bool working() const;
  [[nodiscard]] bool exporting() const { return dialogs_.exporting(); }
  [[nodiscard]] std::string title() const;
  Player& player() { return player_; }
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
  void beginPicture();

  Display display_;
  std::optional<Gui> gui_;
  Session session_;
  Player player_;
  Dialogs dialogs_{session_, player_};
  Panel panel_{session_, dialogs_, player_.hardware().driver};
  Timeline timeline_{session_};
  StageArea stage_{session_};
  Screenshots screenshots_;
  Wishes wishes_;
  Actions actions_{display_, session_, dialogs_, timeline_, stage_, screenshots_, wishes_};
  ScreenPainter painter_;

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
