#pragma once

#include <deque>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/size.hpp"

// What passes between the window system and the editor. Keys and modifiers have GLFW's numbers.
namespace spindrift::ui {

struct Display {
  Size pixels;        ///< Empty while minimised.
  float density = 1;  ///< Pixels to one of the window's own units.
  float scale = 1;    ///< How much to enlarge the controls, in those units.
  bool fullscreen = false;

  [[nodiscard]] glm::vec2 units() const { return glm::vec2(pixels.width, pixels.height) / density; }
};

enum class Cursor { arrow, text, sideways, upright, hand, none };

struct KeyEvent {
  int key = 0;  ///< A letter is the one printed on the key, wherever the layout puts it.
  bool down = true;
  int modifiers = 0;  ///< As they are after the event.
  bool repeated = false;
};

/// The key and its modifiers as a command's shortcut spells them, or nothing if none could.
std::string shortcutOf(const KeyEvent& event);

struct TextEvent {
  unsigned character = 0;
};

struct MoveEvent {
  std::optional<glm::vec2> to;  ///< Nowhere, once the mouse has left the window.
};

struct ButtonEvent {
  int button = 0;
  bool down = true;
  int modifiers = 0;
};

struct WheelEvent {
  glm::vec2 by{};
};

using InputEvent = std::variant<KeyEvent, TextEvent, MoveEvent, ButtonEvent, WheelEvent>;

/// Dear ImGui sees only the state of the input at each frame, so a click that came and went within
/// one slow frame would be lost. This queue spreads events over as many frames as they need.
class InputQueue {
 public:
  void push(const InputEvent& event) { events_.push_back(event); }
  [[nodiscard]] bool empty() const { return events_.empty() && framesToSettle_ == 0; }
  /// One key or button, or a run of moves, of text or of the wheel.
  std::vector<InputEvent> takeFrame();

 private:
  std::deque<InputEvent> events_;
  int framesToSettle_ = 0;
};

}  // namespace spindrift::ui
