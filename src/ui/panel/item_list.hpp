#pragma once

#include "ui/core/layer_edits.hpp"
#include "ui/widgets/boxes.hpp"
#include "ui/widgets/command_widgets.hpp"

// A list of layers, forces, obstacles or overlays. Its rows can be muted, renamed, and dragged into
// order.
namespace spindrift::ui {

template <class Item>
struct ItemRows {
  std::function<KeyOwner(std::size_t)> ownerAt;
  std::function<bool(const Item&)> shows = [](const Item& item) { return !item.muted; };
  /// Draws at the start of a row's box, and returns the width that it took.
  std::function<float(const Item&, const Box&)> badge{};
  std::function<std::string(const Item&)> help{};
  /// Draws a button, `extraEms` wide, to the left of the row's menu button.
  std::function<void(Item&)> extra{};
  float extraEms = 0;
};

/// The menu of the selected item, which is at `place` in a list of `count`.
void itemMenu(Workspace& workspace, std::string& name, std::size_t place, std::size_t count);
/// Lets the last ImGui item, which is that row, be dragged to another place in the list.
void dragToReorder(Workspace& workspace, const Box& row, std::size_t place, std::size_t count);

template <class Item>
void itemRow(Workspace& workspace, std::vector<Item>& list, std::size_t place, bool isSelected,
             const ItemRows<Item>& rows) {
  Item& item = list[place];
  Selection& selection = workspace.document().selection;
  const KeyOwner owner = rows.ownerAt(place);
  const Focus focus = focusOf(owner);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const Box row{at, {at.x + ImGui::GetContentRegionAvail().x, at.y + ImGui::GetFrameHeight()}};
  if (isSelected) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        row.low, row.high, selection.focus == focus ? theme::chosen : theme::line, em(0.25F));
  }
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  item.muted ^= iconButton("on", item.muted ? Icon::hidden : Icon::shown,
                           item.muted ? theme::faint : theme::quiet);
  ImGui::PopStyleColor();
  tooltip(item.muted ? "Muted. Click to turn it on." : "Click to mute it.");

  Box name{{at.x + em(1.6F), at.y}, {row.high.x - em(1 + rows.extraEms), row.high.y}};
  canvas("select", name);
  const bool hovered = ImGui::IsItemHovered();
  bool opens = hovered && (ImGui::IsMouseReleased(ImGuiMouseButton_Right) ||
                           ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left));
  if (ImGui::IsItemActivated()) {
    selection.select(owner);
  }
  dragToReorder(workspace, row, place, list.size());
  if (hovered) {
    tooltip(rows.help ? rows.help(item) : "");
  }
  name.low.x += em(0.2F) + (rows.badge ? rows.badge(item, name) : 0);
  drawTextIn(name, item.name,
             !rows.shows(item) ? (isSelected ? theme::quiet : theme::faint)
             : hovered         ? theme::accent
                               : theme::text);
  if (rows.extra) {
    ImGui::SetCursorScreenPos({name.high.x, at.y});
    rows.extra(item);
  }
  ImGui::SetCursorScreenPos({row.high.x - em(1), at.y});
  opens |= slimButton("more", Icon::more, "Rename, duplicate, copy, move or delete");
  opens |= isSelected && selection.itemFocus() == focus &&
           std::exchange(workspace.window.wantsRename, false);
  if (opens) {
    selection.select(owner);
  }
  popup("menu", opens, [&] { itemMenu(workspace, item.name, place, list.size()); });
}

template <class Item>
void itemList(Workspace& workspace, std::vector<Item>& list, std::size_t& selected,
              const ItemRows<Item>& rows) {
  selected = std::min(selected, std::max<std::size_t>(list.size(), 1) - 1);
  const KeyOwner owner = rows.ownerAt(selected);
  const bool isShown = workspace.document().selection.item() ==
                       KeyOwner{.layer = owner.layer, .overlay = owner.overlay};
  for (std::size_t i = 0; i < list.size(); ++i) {
    const ImVec2 size(1, ImGui::GetFrameHeight());
    // The selected row may be held by the mouse, or have its menu open, while it is out of sight.
    if (i == selected || ImGui::IsRectVisible(size)) {
      withId(std::to_string(i),
             [&] { itemRow(workspace, list, i, i == selected && isShown, rows); });
    } else {
      ImGui::Dummy(size);
    }
  }
}

}  // namespace spindrift::ui
