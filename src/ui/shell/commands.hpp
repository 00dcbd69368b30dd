#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "ui/shell/input.hpp"

namespace spindrift::ui {

/// What a key or a menu item asks for.
enum class Action {
  newScene,
  open,
  gallery,
  nextScene,
  save,
  saveAs,
  pack,
  exportAs,
  screenshot,
  quit,

  undo,
  redo,
  flip,
  addKey,
  selectAllKeys,
  copyKeys,
  pasteKeys,
  deleteKeys,

  pause,
  restart,
  stepBack,
  step,
  previousKey,
  nextKey,
  loop,
  markStart,
  markEnd,
  record,

  chooseSong,
  tap,
  halveTempo,
  doubleTempo,
  hearTempo,
  addToSet,
  nextInSet,
  previousInSet,
  blackout,
  projector,

  fullscreen,
  hidePanel,
  handles,
  curves,
  foldTimeline,
  fitView,
  help,
  escape,

  firstScene,
  ninthScene = firstScene + 8
};

/// Goes to a place in the set list, from 0 to 8.
constexpr Action sceneAction(int place) {
  return static_cast<Action>(static_cast<int>(Action::firstScene) + place);
}

/// What the controls ask for, to be done once they have all been drawn.
struct Asked {
  std::optional<Action> action;
  std::optional<std::string> file;
  std::optional<std::int64_t> count;
};

inline constexpr std::array<const char*, 5> menuNames{"File", "Edit", "Play", "Live", "View"};

struct Binding {
  Action action;
  std::string_view menu;  ///< Empty if it stands in none.
  const char* label;
  const char* keyName;
  int key;
  int modifiers = 0;
};

/// The one table behind the keys, the menus and the list of shortcuts.
std::span<const Binding> bindings();

/// While text is `typed`, only Escape and the File menu's Ctrl keys are shortcuts.
std::optional<Action> actionFor(const KeyEvent& event, bool typed);

}  // namespace spindrift::ui
