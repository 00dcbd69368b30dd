#pragma once

#include <array>
#include <span>
#include <string_view>

#include "ui/core/workspace.hpp"

// The one table behind the menus, the shortcuts, the list on F1, the buttons, MIDI and OSC.
namespace spindrift::ui {

inline constexpr std::array<const char*, 6> menuNames{"File", "Edit", "Play",
                                                      "Live", "View", "Help"};

/// The cues that a pad or an OSC address can go to directly.
constexpr std::size_t mostSceneKeys = 32;

struct Command {
  std::string id;
  std::string_view menu;  ///< Empty if it stands in none.
  std::string label;
  std::string shortcut;  ///< As it is shown, such as Ctrl+Shift+S.
  std::function<void(Workspace&)> run;

  bool (*enabled)(const Workspace&) = nullptr;
  std::string otherShortcut{};
  bool repeats = false;  ///< While its key is held.
  /// With this short label, MIDI and OSC can run it. See mappings.hpp. None of these names or
  /// writes a file.
  std::string remoteLabel{};

  [[nodiscard]] bool isEnabled(const Workspace& workspace) const {
    return enabled == nullptr || enabled(workspace);
  }
};

std::span<const Command> commands();
/// The id must exist.
const Command& commandNamed(std::string_view id);
/// Null if there is none.
const Command* commandForKeys(std::string_view shortcut);

/// Runs a command if it is enabled, as a step of its own to undo. A failure becomes a notice.
void run(Workspace& workspace, const Command& command);
inline void run(Workspace& workspace, std::string_view id) { run(workspace, commandNamed(id)); }
/// The same once the views have been drawn.
void runLater(Workspace& workspace, std::string_view id);

}  // namespace spindrift::ui
