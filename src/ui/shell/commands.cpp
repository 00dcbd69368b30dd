#include "ui/shell/commands.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace spindrift::ui {

namespace {

constexpr int ctrl = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;

/// GLFW names keys by their place on a US keyboard; shortcuts go by the letter printed on them.
int printedKey(const KeyEvent& event) {
  const char* name = glfwGetKeyName(event.key, event.scancode);
  return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a')
                                                             : event.key;
}

}  // namespace

std::span<const Binding> bindings() {
  static const std::vector<Binding> all{
      {Action::gallery, "File", "Gallery…", "G", GLFW_KEY_G},
      {Action::nextScene, "File", "Next scene", "N", GLFW_KEY_N},
      {Action::open, "File", "Open…", "Ctrl+O", GLFW_KEY_O, ctrl},
      {Action::save, "File", "Save", "Ctrl+S", GLFW_KEY_S, ctrl},
      {Action::saveAs, "File", "Save as…", "Ctrl+Shift+S", GLFW_KEY_S, ctrl | shift},
      {Action::exportAs, "File", "Export…", "Ctrl+E", GLFW_KEY_E, ctrl},
      {Action::screenshot, "File", "Screenshot", "S", GLFW_KEY_S},
      {Action::quit, "File", "Quit", "Ctrl+Q", GLFW_KEY_Q, ctrl},
      {Action::undo, "Edit", "Undo", "Ctrl+Z", GLFW_KEY_Z, ctrl},
      {Action::redo, "Edit", "Redo", "Ctrl+Shift+Z", GLFW_KEY_Z, ctrl | shift},
      {Action::pause, "Play", "Pause or play", "Space", GLFW_KEY_SPACE},
      {Action::step, "Play", "Step one tick", "Right", GLFW_KEY_RIGHT},
      {Action::restart, "Play", "Restart", "R", GLFW_KEY_R},
      {Action::record, "Play", "Record the pointer", "P", GLFW_KEY_P},
      {Action::fullscreen, "View", "Full screen", "F", GLFW_KEY_F},
      {Action::hidePanel, "View", "Hide the panel", "H", GLFW_KEY_H},
      {Action::handles, "View", "Handles on or off", "D", GLFW_KEY_D},
      {Action::help, "View", "Keys…", "F1", GLFW_KEY_F1},
      {Action::redo, nullptr, "", "", GLFW_KEY_Y, ctrl},
      {Action::fullscreen, nullptr, "", "", GLFW_KEY_F11},
      {Action::escape, nullptr, "", "", GLFW_KEY_ESCAPE},
  };
  return all;
}

std::optional<Action> actionFor(const KeyEvent& event, bool typing) {
  for (const Binding& binding : bindings()) {
    const bool repeats = binding.action == Action::step || binding.action == Action::undo ||
                         binding.action == Action::redo;
    const bool pressed = event.action == GLFW_PRESS || (repeats && event.action == GLFW_REPEAT);
    if (pressed &&
        (event.modifiers & (ctrl | shift | GLFW_MOD_ALT | GLFW_MOD_SUPER)) == binding.modifiers &&
        printedKey(event) == binding.key && (!typing || binding.action == Action::escape)) {
      return binding.action;
    }
  }
  return std::nullopt;
}

}  // namespace spindrift::ui
