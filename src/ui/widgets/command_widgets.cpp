#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

void commandItem(Workspace& workspace, const Command& command) {
  if (menuItem(command.label.c_str(), false, command.isEnabled(workspace),
               command.shortcut.c_str())) {
    runLater(workspace, command.id);
  }
}

void commandButton(Workspace& workspace, std::string_view id, float width) {
  if (button(commandNamed(id).label.c_str(), width)) {
    runLater(workspace, id);
  }
}

void bindCommand(Workspace& workspace, std::string_view id, bool pressed, std::string_view help) {
  const Command& command = commandNamed(id);
  if (ImGui::IsItemHovered()) {
    tooltip(std::string(help.empty() ? command.label : help) +
            (command.shortcut.empty() ? "" : " (" + command.shortcut + ")"));
  }
  if (pressed) {
    runLater(workspace, id);
  }
}

}  // namespace spindrift::ui
