#include "ui/dialogs/shortcuts.hpp"

#include "ui/core/commands.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

void listShortcuts() {
  const int columns = ImGui::GetContentRegionAvail().x > em(58) ? 3 : 2;
  if (ImGui::BeginTable("menus", columns, ImGuiTableFlags_SizingStretchSame)) {
    for (const char* name : menuNames) {
      ImGui::TableNextColumn();
      heading(name);
      const float left = ImGui::GetCursorPosX();
      for (const Command& command : commands()) {
        if (command.menu == name && !command.shortcut.empty()) {
          text(command.shortcut, theme::quiet);
          ImGui::SameLine();
          ImGui::SetCursorPosX(left + em(5.8F));
          text(command.label);
        }
      }
    }
    ImGui::EndTable();
  }
  heading("Mouse");
  text(
      "Drag a number to change it, or click it to type. The diamond beside it adds a key at the "
      "playhead, and the dots reset, vary or animate it.");
  text(
      "The wheel zooms the stage and the timeline, and the middle button moves them. A handle that "
      "is dragged with Shift takes its whole path along.");
}

}  // namespace spindrift::ui
