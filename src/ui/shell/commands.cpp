#include "ui/shell/commands.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace spindrift::ui {

namespace {

constexpr int ctrl = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;

bool repeats(Action action) {
  return action == Action::step || action == Action::stepBack || action == Action::undo ||
         action == Action::redo;
}

}  // namespace

std::span<const Binding> bindings() {
  static const std::vector<Binding> all{
      {Action::newScene, "File", "New…", "Ctrl+N", GLFW_KEY_N, ctrl},
      {Action::open, "File", "Open…", "Ctrl+O", GLFW_KEY_O, ctrl},
      {Action::gallery, "File", "Gallery…", "G", GLFW_KEY_G},
      {Action::nextScene, "File", "Next scene", "N", GLFW_KEY_N},
      {Action::save, "File", "Save", "Ctrl+S", GLFW_KEY_S, ctrl},
      {Action::saveAs, "File", "Save as…", "Ctrl+Shift+S", GLFW_KEY_S, ctrl | shift},
      {Action::pack, "File", "Pack into a folder…", "", 0},
      {Action::exportAs, "File", "Export…", "Ctrl+E", GLFW_KEY_E, ctrl},
      {Action::screenshot, "File", "Screenshot", "S", GLFW_KEY_S},
      {Action::quit, "File", "Quit", "Ctrl+Q", GLFW_KEY_Q, ctrl},
      {Action::undo, "Edit", "Undo", "Ctrl+Z", GLFW_KEY_Z, ctrl},
      {Action::redo, "Edit", "Redo", "Ctrl+Shift+Z", GLFW_KEY_Z, ctrl | shift},
      {Action::addKey, "Edit", "Add a key", "K", GLFW_KEY_K},
      {Action::selectAllKeys, "Edit", "Select all keys", "Ctrl+A", GLFW_KEY_A, ctrl},
      {Action::copyKeys, "Edit", "Copy keys", "Ctrl+C", GLFW_KEY_C, ctrl},
      {Action::pasteKeys, "Edit", "Paste keys", "Ctrl+V", GLFW_KEY_V, ctrl},
      {Action::deleteKeys, "Edit", "Delete keys", "Delete", GLFW_KEY_DELETE},
      {Action::pause, "Play", "Pause or play", "Space", GLFW_KEY_SPACE},
      {Action::restart, "Play", "Restart", "R", GLFW_KEY_R},
      {Action::stepBack, "Play", "One frame back", "Left", GLFW_KEY_LEFT},
      {Action::step, "Play", "One frame on", "Right", GLFW_KEY_RIGHT},
      {Action::previousKey, "Play", "Previous key", "Up", GLFW_KEY_UP},
      {Action::nextKey, "Play", "Next key", "Down", GLFW_KEY_DOWN},
      {Action::loop, "Play", "Loop or endless", "L", GLFW_KEY_L},
      {Action::markStart, "Play", "Loop from here", "I", GLFW_KEY_I},
      {Action::markEnd, "Play", "Loop up to here", "O", GLFW_KEY_O},
      {Action::record, "Play", "Record a take", "P", GLFW_KEY_P},
      {Action::chooseSong, "Live", "Choose a song…", "", 0},
      {Action::nextInSet, "Live", "Next in the set", "Page Down", GLFW_KEY_PAGE_DOWN},
      {Action::previousInSet, "Live", "Previous in the set", "Page Up", GLFW_KEY_PAGE_UP},
      {Action::firstScene, "Live", "That scene of the set", "1 to 9", GLFW_KEY_1},
      {Action::blackout, "Live", "Blackout", "B", GLFW_KEY_B},
      {Action::projector, "Live", "Projector window", "Ctrl+P", GLFW_KEY_P, ctrl},
      {Action::tap, "Live", "Tap the tempo", "M", GLFW_KEY_M},
      {Action::halveTempo, "Live", "Halve the tempo", "[", GLFW_KEY_LEFT_BRACKET},
      {Action::doubleTempo, "Live", "Double the tempo", "]", GLFW_KEY_RIGHT_BRACKET},
      {Action::fullscreen, "View", "Full screen", "F", GLFW_KEY_F},
      {Action::hidePanel, "View", "Hide the panel", "H", GLFW_KEY_H},
      {Action::handles, "View", "Handles on or off", "D", GLFW_KEY_D},
      {Action::curves, "View", "Keys or curve", "C", GLFW_KEY_C},
      {Action::foldTimeline, "View", "Fold the timeline", "T", GLFW_KEY_T},
      {Action::fitView, "View", "Zoom to fit", "Home", GLFW_KEY_HOME},
      {Action::help, "View", "Shortcuts…", "F1", GLFW_KEY_F1},
      {Action::redo, "", "", "", GLFW_KEY_Y, ctrl},
      {Action::deleteKeys, "", "", "", GLFW_KEY_BACKSPACE},
      {Action::fullscreen, "", "", "", GLFW_KEY_F11},
      {Action::escape, "", "", "", GLFW_KEY_ESCAPE},
  };
  return all;
}

std::optional<Action> actionFor(const KeyEvent& event, bool typed) {
  if (event.down && !event.repeated && !typed && event.key >= GLFW_KEY_1 &&
      event.key <= GLFW_KEY_9 && (event.modifiers & (ctrl | GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0) {
    return sceneAction(event.key - GLFW_KEY_1);
  }
  for (const Binding& binding : bindings()) {
    const bool pressed = event.down && (!event.repeated || repeats(binding.action));
    const bool interrupts =
        binding.action == Action::escape || (binding.menu == "File" && binding.modifiers != 0);
    if (pressed && event.key == binding.key && (!typed || interrupts) &&
        (event.modifiers & (ctrl | shift | GLFW_MOD_ALT | GLFW_MOD_SUPER)) == binding.modifiers) {
      return binding.action;
    }
  }
  return std::nullopt;
}

}  // namespace spindrift::ui
