#pragma once

#include <span>

#include "ui/core/desktop.hpp"
#include "ui/shell/input.hpp"

struct ImDrawList;

namespace spindrift::ui {

/// Dear ImGui's context, with its font and its OpenGL renderer. It needs no window.
class Gui {
 public:
  explicit Gui(const Display& display);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Whether the font was made for this display's scale. If not, a new Gui is needed.
  [[nodiscard]] bool suits(const Display& display) const;

  /// Text boxes use the clipboard of `desktop`.
  static void beginFrame(const Display& display, Desktop& desktop,
                         std::span<const InputEvent> events, double elapsed);
  /// Returns the frame's lists, from the back to the front.
  static std::vector<ImDrawList*> endFrame();
  static void draw(std::vector<ImDrawList*> lists);
  [[nodiscard]] static Cursor cursor();

 private:
  Display display_;
};

}  // namespace spindrift::ui
