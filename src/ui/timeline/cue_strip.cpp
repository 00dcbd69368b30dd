#include "ui/timeline/cue_strip.hpp"

#include <fmt/format.h>

#include <cmath>

#include "import/shows.hpp"
#include "ui/core/show_edits.hpp"

namespace spindrift::ui {

namespace {

struct CueBlock {
  Cue cue;
  std::size_t place;
  Box box;
  Box fadeHandle;
};

std::vector<CueBlock> blocksOf(const Workspace& workspace, const Box& strip, const TimeAxis& axis) {
  const Scene& show = workspace.scene();
  std::vector<CueBlock> blocks;
  for (std::size_t place = 0; place < show.cues.size(); ++place) {
    if (const std::optional<double> start = place == workspace.setList.startedByHand()
                                                ? workspace.setList.sceneStart
                                                : startOf(show, place)) {
      blocks.push_back({show.cues[place], place, {}, {}});
      blocks.back().cue.at = *start;
    }
  }
  std::ranges::stable_sort(blocks, {}, [](const CueBlock& block) { return block.cue.at; });
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Cue& cue = blocks[i].cue;
    const double end = i + 1 < blocks.size() ? blocks[i + 1].cue.at : lengthOf(show);
    const float left = std::floor(axis.xOf(cue.at));
    blocks[i].box = {{left, strip.low.y + 1},
                     {std::max(std::floor(axis.xOf(end)) - 1, left + em(0.3F)), strip.high.y - 1}};
    const ImVec2 corner(std::min(axis.xOf(cue.at + cue.fade), blocks[i].box.high.x),
                        strip.high.y - em(0.45F));
    blocks[i].fadeHandle = Box{corner, corner}.grown(em(0.4F));
  }
  return blocks;
}

/// Each scene keeps one colour, so its cues can be told at a glance.
ImU32 colorOf(const Cue& cue) {
  std::uint32_t hash = 0;
  for (const char letter : titleOf(cue)) {
    hash = (hash + static_cast<std::uint8_t>(letter)) * 0x9e3779b1;
  }
  return ImColor::HSV(static_cast<float>(hash >> 8) / (1 << 24), 0.55F, 0.8F);
}

void drawBlock(const CueBlock& block, const Box& strip, bool selected, bool broken) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Box& box = block.box;
  const ImU32 color = broken ? theme::error : colorOf(block.cue);
  const float body = box.low.y + em(1.2F);
  list.AddRectFilled(box.low, box.high, withAlpha(color, broken ? 16 : 44), em(0.2F));
  list.AddRectFilled(box.low, {box.high.x, body}, broken ? theme::line : withAlpha(color, 150),
                     em(0.2F));
  const ImVec2 handle = block.fadeHandle.center();
  list.AddTriangleFilled({box.low.x, body}, {handle.x, body}, {box.low.x, box.high.y},
                         withAlpha(theme::well, 170));
  list.AddLine({box.low.x, box.high.y}, {handle.x, body}, color);
  drawTextIn({{std::max(box.low.x, strip.low.x) + em(0.3F), box.low.y}, {box.high.x, body}},
             titleOf(block.cue) + (broken ? " (skipped)" : ""),
             broken ? theme::error : theme::text);
  if (selected) {
    list.AddRect(box.low, box.high, theme::text, em(0.2F));
    list.AddCircleFilled(handle, em(0.26F), theme::text);
    named("fade", block.fadeHandle.low, block.fadeHandle.high);
  }
  named(std::to_string(block.place), {std::max(box.low.x, strip.low.x), box.low.y},
        {std::min(box.high.x, strip.high.x), body});
}

/// Shows where a scene that is being dragged would land, and adds it when it is let go.
void takeDraggedScene(const Box& strip, const TimeAxis& axis, std::span<const CueBlock> blocks,
                      Workspace& workspace) {
  std::string& source = workspace.window.draggedScene;
  if (source.empty()) {
    return;
  }
  const ImVec2 mouse = ImGui::GetMousePos();
  const bool lands = strip.grown(em(2)).contains(mouse);
  const auto replaced = std::ranges::find_if(blocks, [&](const CueBlock& block) {
    return std::abs(block.box.low.x - mouse.x) < em(0.5F);
  });
  const double at =
      replaced != blocks.end()
          ? replaced->cue.at
          : snappedTime(workspace, std::min(axis.timeAt(mouse.x),
                                            lengthOf(workspace.scene()) + lastCueSeconds));
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    return workspace.defer([&workspace, lands, at, source] {
      workspace.window.draggedScene.clear();
      lands ? addCue(workspace, source, at) : void();
    });
  }
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  const std::string words =
      !lands ? titleOf({source})
      : replaced != blocks.end()
          ? fmt::format("{} in place of {}", titleOf({source}), titleOf(replaced->cue))
          : fmt::format("{} at {:.2f} s", titleOf({source}), at);
  const ImVec2 corner =
      lands ? ImVec2(axis.xOf(at), strip.low.y) : ImVec2(mouse.x + em(0.8F), mouse.y);
  list.AddRectFilled(corner, {corner.x + widthOf(words) + em(0.6F), corner.y + em(1.3F)},
                     theme::accent, em(0.2F));
  drawText(list, {corner.x + em(0.3F), corner.y + em(0.15F)}, words, theme::well);
  if (lands) {
    list.AddRectFilled(corner, {corner.x + 2, strip.high.y}, theme::accent);
  }
}

}  // namespace

void CueStrip::followMouse(const std::optional<Drag>& under, const TimeAxis& axis,
                           Workspace& workspace) {
  if (under && ImGui::IsItemClicked()) {
    drag_ = under;
    selectCue(workspace, under->cue.id.number);
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      workspace.defer([&workspace] { editSelectedCue(workspace); });
    }
  }
  if (drag_ && isItemDragged()) {
    const Cue was = drag_->cue;
    const double by = axis.timeAt(ImGui::GetMousePos().x) - drag_->grabbedAt;
    Cue moved = was;
    if (drag_->setsFade) {
      moved.fade = std::clamp(
          std::round((snappedTime(workspace, was.at + was.fade + by) - was.at) * 100) / 100, 0.0,
          maxFadeSeconds);
    } else {
      moved.at = snappedTime(workspace, std::min(was.at + by, axis.shown.to));
    }
    workspace.defer([&workspace, moved] {
      editCue(workspace, moved.id.number, [&](Cue& cue) { cue = moved; });
    });
  }
  if (drag_ && !ImGui::IsItemActive()) {
    drag_.reset();
    workspace.defer([show = workspace.setList.show] { show->endEdit(); });
  }
}

void CueStrip::draw(const Box& box, const TimeAxis& axis, Workspace& workspace) {
  const Id id("cues");
  const SetList& set = workspace.setList;
  canvas("strip", box);
  const ImVec2 mouse = ImGui::GetMousePos();
  const std::vector<CueBlock> blocks = blocksOf(workspace, box, axis);
  std::optional<Drag> under;
  for (const CueBlock& block : blocks) {
    const bool onHandle = block.cue.id.number == set.selected && block.fadeHandle.contains(mouse);
    if (ImGui::IsItemHovered() &&
        (onHandle || (block.box.contains(mouse) && !(under && under->setsFade)))) {
      under = {block.cue, onHandle, axis.timeAt(mouse.x)};
    }
  }
  followMouse(under, axis, workspace);
  if (under && !drag_ && workspace.window.draggedScene.empty()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    tooltip(under->setsFade ? fmt::format("A fade of {:g} s", under->cue.fade)
                            : fmt::format("{} at {:g} s", titleOf(under->cue), under->cue.at));
  }
  ImGui::GetWindowDrawList()->PushClipRect(box.low, box.high, true);
  for (const CueBlock& block : blocks) {
    if (block.box.high.x > box.low.x && block.box.low.x < box.high.x) {
      drawBlock(block, box, block.cue.id.number == set.selected, set.entries[block.place].broken);
    }
  }
  ImGui::GetWindowDrawList()->PopClipRect();
  takeDraggedScene(box, axis, blocks, workspace);
}

}  // namespace spindrift::ui
