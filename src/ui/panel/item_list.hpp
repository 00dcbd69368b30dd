#pragma once

#include "ui/widgets/boxes.hpp"

// A list of layers, forces or obstacles.
namespace spindrift::ui {

/// Returns the item's index after any move, or that of its duplicate.
template <class Item>
std::size_t itemMenu(std::vector<Item>& list, std::size_t index, std::size_t most) {
  editName(list[index].name);
  if (menuItem("Duplicate", false, list.size() < most)) {
    Item copy = list[index];
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(++index), std::move(copy));
  }
  if (menuItem("Move up", false, index > 0)) {
    std::swap(list[index], list[index - 1]);
    --index;
  }
  if (menuItem("Move down", false, index + 1 < list.size())) {
    std::swap(list[index], list[index + 1]);
    ++index;
  }
  if (menuItem("Remove")) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
  }
  return index;
}

template <class Item>
struct ItemRows {
  std::size_t most = 0;
  std::function<bool(const Item&)> shows = [](const Item& item) { return !item.muted; };
  /// Draws a button, `extraEms` wide, to the left of the row's menu button.
  std::function<void(Item&)> extra{};
  float extraEms = 0;
  std::function<void(Item&)> unfold{};  ///< Draws under the selected item.
};

template <class Item>
void itemList(std::vector<Item>& list, std::size_t& selected, const ItemRows<Item>& rows) {
  selected = std::min(selected, std::max<std::size_t>(list.size(), 1) - 1);
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Id id(i);
    bool on = !list[i].muted;
    checkbox("on", on);
    tooltip(on ? "On. Untick to mute." : "Muted. Tick to turn it on.");
    list[i].muted = !on;

    ImGui::SameLine();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x - em(1.4F + rows.extraEms);
    if (ImGui::Selectable("##select", i == selected, 0, {width, 0})) {
      selected = i;
    }
    const bool renames =
        ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    named("select");
    drawTextIn({{at.x + em(0.2F), at.y}, {at.x + width, at.y + ImGui::GetFrameHeight()}},
               list[i].name, rows.shows(list[i]) ? theme::text : theme::faint);
    if (rows.extra) {
      ImGui::SameLine();
      rows.extra(list[i]);
    }
    ImGui::SameLine(0, 0);
    ImGui::SetCursorScreenPos({at.x + width + em(0.4F + rows.extraEms), at.y});
    const bool opens =
        slimButton("more", Icon::more, "Rename, duplicate, move or remove") || renames;
    selected = opens ? i : selected;
    if (i == selected && rows.unfold) {
      rows.unfold(list[i]);
    }
    popup("menu", opens, [&] { selected = itemMenu(list, i, rows.most); });
  }
}

}  // namespace spindrift::ui
