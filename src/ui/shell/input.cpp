#include "ui/shell/input.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <map>

namespace spindrift::ui {

std::string shortcutOf(const KeyEvent& event) {
  static const std::map<int, const char*> names{{GLFW_KEY_SPACE, "Space"},
                                                {GLFW_KEY_ESCAPE, "Escape"},
                                                {GLFW_KEY_ENTER, "Enter"},
                                                {GLFW_KEY_BACKSPACE, "Backspace"},
                                                {GLFW_KEY_DELETE, "Delete"},
                                                {GLFW_KEY_LEFT, "Left"},
                                                {GLFW_KEY_RIGHT, "Right"},
                                                {GLFW_KEY_UP, "Up"},
                                                {GLFW_KEY_DOWN, "Down"},
                                                {GLFW_KEY_PAGE_UP, "Page Up"},
                                                {GLFW_KEY_PAGE_DOWN, "Page Down"},
                                                {GLFW_KEY_HOME, "Home"},
                                                {GLFW_KEY_F1, "F1"},
                                                {GLFW_KEY_F2, "F2"},
                                                {GLFW_KEY_F11, "F11"}};
  // GLFW numbers the other keys that print by their ASCII codes.
  const bool prints = event.key > GLFW_KEY_SPACE && event.key <= GLFW_KEY_GRAVE_ACCENT;
  if ((!prints && !names.contains(event.key)) ||
      (event.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) {
    return {};
  }
  // Some layouts need Shift for their digits.
  const bool shifted =
      (event.modifiers & GLFW_MOD_SHIFT) != 0 && (event.key < GLFW_KEY_1 || event.key > GLFW_KEY_9);
  return std::string((event.modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" : "") +
         (shifted ? "Shift+" : "") +
         (prints ? std::string(1, static_cast<char>(event.key)) : names.at(event.key));
}

std::vector<InputEvent> InputQueue::takeFrame() {
  // A box or a dialog takes the keyboard within this many frames after the click that asked for it.
  constexpr int settlingFrames = 4;
  if (framesToSettle_ > 0) {
    --framesToSettle_;
    return {};
  }
  std::vector<InputEvent> taken;
  while (!events_.empty() && framesToSettle_ == 0 &&
         (taken.empty() || events_.front().index() == taken.front().index())) {
    const InputEvent& event = taken.emplace_back(events_.front());
    events_.pop_front();
    if (std::holds_alternative<KeyEvent>(event) || std::holds_alternative<ButtonEvent>(event)) {
      framesToSettle_ = settlingFrames;
    }
  }
  return taken;
}

}  // namespace spindrift::ui
