#pragma once

#include "support/shell.hpp"
#include "ui/shell/editor.hpp"
#include "ui/widgets/names.hpp"

namespace spindrift::test {

/// The editor without a window, used as a person would use it. Widgets are found by name, and each
/// click and key is sent once.
class Workbench {
 public:
  /// A widget's name, or enough of its end to tell it from all others.
  using Name = const std::string&;

  struct Setup {
    Size size{1280, 900};
    std::string backend = "cpu";
    bool hideUi = false;
    ui::Tab tab = ui::Tab::layers;
    bool paints = false;  ///< Paints every frame, as the window does, and throws on a GL error.
  };

  /// `text` is saved as s.toml, and opened.
  explicit Workbench(std::string_view text) : Workbench(text, Setup()) {}
  Workbench(std::string_view text, const Setup& setup);

  /// Ends the editor as a signal would, and starts it again on a built-in scene or a file.
  void restart(const std::string& name);

  ui::Workspace& workspace() { return editor_->workspace(); }
  ui::Document& document() { return workspace().document(); }
  const Scene& scene() { return document().scene(); }
  const Layer& layer() { return scene().layers.at(0); }
  /// Whether a notice with these words is showing.
  bool told(std::string_view words);
  ui::Editor& editor() { return *editor_; }

  [[nodiscard]] const std::vector<ui::Widget>& widgets() const { return map_.all(); }
  [[nodiscard]] bool has(Name name) const { return find(name) != nullptr; }
  /// The centre of a widget, which must be visible.
  [[nodiscard]] glm::vec2 at(Name name) const;
  [[nodiscard]] ui::Widget widget(Name name) const;

  /// The same, but if the widget is on another page of the layer, or on the Play tab, turns to
  /// that.
  glm::vec2 reach(Name name);

  void moveTo(glm::vec2 point);
  void leave();
  void button(bool down, int button = 0);
  void clickAt(glm::vec2 point, int button = 0);
  void click(Name name, int button = 0) { clickAt(reach(name), button); }
  void clickEach(const std::vector<std::string>& names);
  void doubleClickAt(glm::vec2 point);
  void dragTo(glm::vec2 from, glm::vec2 to, int button = 0);
  void drag(Name name, glm::vec2 by) {
    const glm::vec2 from = reach(name);
    dragTo(from, from + by);
  }
  void wheel(glm::vec2 point, float notches);
  /// Presses keys, spelled as in the list of shortcuts, or Enter or Escape.
  void press(std::string_view keys);
  void holdShift(bool down);
  void type(std::string_view text);
  /// Clicks a box, types, and presses Enter.
  void enter(Name name, std::string_view text);
  /// Drops a file on the window, and waits until it has been read.
  void drop(const std::string& path);

  /// Runs a few frames, so that the widgets show a change that was made directly to the document.
  void idle();

  /// Runs the editor and the player until `done` holds.
  void advanceUntil(const std::function<bool()>& done);
  /// Pauses, and waits for the finished picture.
  void settle();
  /// The whole window, painted.
  Image screen();
  /// What is within the stage's frame, once settled, without handles.
  Image frame();
  /// What `render` makes of the saved scene at the playhead, at the frame's size.
  Image rendered();

  Sandbox box;

 private:
  [[nodiscard]] const ui::Widget* find(Name name) const;
  void respond(const std::vector<ui::InputEvent>& events);
  void send(const std::vector<ui::InputEvent>& events);

  ui::Display display_;
  Setup setup_;
  ui::WidgetMap map_;
  ui::InputQueue input_;
  int modifiers_ = 0;
  std::optional<ui::Editor> editor_;
  ui::Texture screen_;
};

}  // namespace spindrift::test
