#include "ui/panel/item_list.hpp"

#include <cmath>

namespace spindrift::ui {

namespace {

void moveLater(Workspace& workspace, std::size_t place) {
  workspace.defer([&workspace, place] { moveSelectedTo(workspace, place); });
}

}  // namespace

void itemMenu(Workspace& workspace, std::string& name, std::size_t place, std::size_t count) {
  editName(name);
  for (const char* id : {"duplicate", "cut", "copy", "paste", "delete"}) {
    commandItem(workspace, commandNamed(id));
  }
  ImGui::Separator();
  if (menuItem("Move up", false, place > 0)) {
    moveLater(workspace, place - 1);
  }
  if (menuItem("Move down", false, place + 1 < count)) {
    moveLater(workspace, place + 1);
  }
}

void dragToReorder(Workspace& workspace, const Box& row, std::size_t place, std::size_t count) {
  const bool dropped = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if ((!dropped && !isItemDragged()) || !ImGui::IsMousePosValid()) {
    return;
  }
  const float pitch = ImGui::GetFrameHeightWithSpacing();
  const float mouse = ImGui::GetMousePos().y;
  const float rows = std::clamp(std::round((mouse - row.center().y) / pitch),
                                -static_cast<float>(place), static_cast<float>(count - 1 - place));
  if (rows != 0 && dropped) {
    return moveLater(workspace, static_cast<std::size_t>(static_cast<float>(place) + rows));
  }
  if (rows != 0) {
    const float y = (rows < 0 ? row.low.y - em(0.13F) : row.high.y + em(0.13F)) + rows * pitch;
    ImGui::GetWindowDrawList()->AddLine({row.low.x, y}, {row.high.x, y}, theme::accent, em(0.14F));
  }
  const float top = ImGui::GetWindowPos().y;
  const float outside = mouse - std::clamp(mouse, top, top + ImGui::GetWindowHeight());
  if (outside != 0) {
    ImGui::SetScrollY(ImGui::GetScrollY() + outside * ImGui::GetIO().DeltaTime * 10);
  }
}

}  // namespace spindrift::ui
