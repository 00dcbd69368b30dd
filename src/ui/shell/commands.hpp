#pragma once

#include <span>

#include "ui/shell/window.hpp"

namespace spindrift::ui {

/// What a key or a menu item asks for.
enum class Action {
  open,
  gallery,
  nextScene,
  save,
  saveAs,
  exportAs,
  screenshot,
  quit,
  undo,
  redo,
  pause,
  step,
  restart,
  record,
  fullscreen,
  hidePanel,
  handles,
  help,
  escape
};

struct Binding {
  Action action;
  const char* menu;  ///< Null if it stands in none.
  const char* label;
  const char* keyName;
  int key;
  int modifiers = 0;
};

/// The one table behind the keys, the menus and the help.
std::span<const Binding> bindings();

std::optional<Action> actionFor(const KeyEvent& event, bool typing);

}  // namespace spindrift::ui
