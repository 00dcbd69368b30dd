#include "ui/timeline/layer_bars.hpp"

#include <fmt/format.h>

#include <cmath>

#include "ui/widgets/value_axis.hpp"

namespace spindrift::ui {

namespace {

/// Where two edges coincide, the earlier one here gets the mouse, because it can separate them.
constexpr std::array<std::pair<Edge, const char*>, 6> edgeNames{
    {{Edge::lastLeaving, "last leaves"},
     {Edge::firstLeaving, "first leaves"},
     {Edge::firstLanding, "first lands"},
     {Edge::lastLanding, "last lands"},
     {Edge::stop, "stop"},
     {Edge::start, "start"}}};

/// An emission that never stops has its handle at the end of the scene.
std::optional<double> shownTimeOf(const Scene& scene, const KeyOwner& item, Edge edge) {
  const std::optional<double> time = timeOf(scene, item, edge);
  return time && std::isinf(*time) ? lengthOf(scene) : time;
}

/// Returns the box of the whole bar, which is never too narrow to take hold of.
Box drawPhases(const Box& row, const TimeAxis& axis, const std::vector<Phase>& phases,
               ImU32 color) {
  constexpr std::array<ImU32, 3> alphas{75, 150, 235};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto xOf = [&](std::optional<double> time) {
    return std::floor(
        std::clamp(time ? axis.xOf(*time) : row.high.x, row.low.x - em(1), row.high.x + em(1)));
  };
  Box bar{{xOf(phases.front().from), row.low.y + em(0.13F)},
          {xOf(phases.back().to), row.high.y - em(0.13F)}};
  bar.high.x = std::max(bar.high.x, bar.low.x + em(0.5F));
  for (const Phase& phase : phases) {
    const Box part{{xOf(phase.from), bar.low.y},
                   {&phase == &phases.back() ? bar.high.x : xOf(phase.to), bar.high.y}};
    list.AddRectFilled(part.low, part.high,
                       withAlpha(color, alphas.at(static_cast<std::size_t>(phase.weight))));
    const float left = std::max(part.low.x, row.low.x) + em(0.5F);
    if (part.high.x - left > widthOf(phase.name) + em(0.3F)) {
      drawText(list, {left, bar.center().y - em(0.5F)}, phase.name, withAlpha(theme::text, 190));
    }
    named(phase.name, {left - em(0.5F), part.low.y},
          {std::min(part.high.x, row.high.x), part.high.y});
  }
  return bar;
}

/// Returns the edge under the mouse. A short bar has none, or it could not be slid.
std::optional<Edge> drawEdges(const Box& bar, const TimeAxis& axis, const Scene& scene,
                              const KeyOwner& item, bool hovered) {
  std::optional<Edge> under;
  for (const auto& [edge, name] : edgeNames) {
    const std::optional<double> time = shownTimeOf(scene, item, edge);
    if (!time || bar.width() < em(1.5F)) {
      continue;
    }
    const float x = std::floor(axis.xOf(*time));
    const bool hit = hovered && !under && std::abs(ImGui::GetMousePos().x - x) < em(0.3F);
    under = hit ? edge : under;
    ImGui::GetWindowDrawList()->AddRectFilled({x - em(0.1F), bar.low.y}, {x + em(0.1F), bar.high.y},
                                              hit ? theme::text : theme::accent);
    named(name, {x, bar.low.y}, {x, bar.high.y});
  }
  return under;
}

}  // namespace

void LayerBars::beginDrag(const KeyOwner& item, std::optional<Edge> edge, double mouse,
                          const Workspace& workspace) {
  const Scene& scene = workspace.scene();
  const std::vector<Phase> own = phasesOf(scene, item);
  Drag& drag = drag_.emplace(
      Drag{item, nameOf(scene, item), edge, mouse, {}, {0}, fmt::format("bar {}", uniqueNumber())});
  drag.moving = {edge ? shownTimeOf(scene, item, *edge).value() : own.front().from};
  if (!edge && own.back().to) {
    drag.moving.push_back(*own.back().to);
  }
  if (workspace.document().transport.stopped()) {
    drag.targets.push_back(workspace.cursor().snapped(workspace.cursor().moment.seconds));
  }
  for (const KeyOwner& other : itemsOf(scene)) {
    if (other == item || (other.layer && !hasOwnStart(scene.layers[*other.layer]))) {
      continue;
    }
    for (const Phase& phase : phasesOf(scene, other)) {
      drag.targets.insert(drag.targets.end(), {phase.from, phase.to.value_or(phase.from)});
    }
  }
}

void LayerBars::continueDrag(const TimeAxis& axis, Workspace& workspace) const {
  const double moved = axis.timeAt(ImGui::GetMousePos().x) - drag_->pressedAt;
  const double from = drag_->moving.front();
  const double step = roundStep(axis.perUnit() * em(0.4F));
  double by = std::round((from + moved) / step) * step - from;
  double nearest = axis.perUnit() * em(0.35F);
  for (const double time : drag_->moving) {
    for (const double target : drag_->targets) {
      if (std::abs(time + moved - target) < nearest) {
        nearest = std::abs(time + moved - target);
        by = target - time;
      }
    }
  }
  workspace.defer([&workspace, drag = *drag_, from, by] {
    workspace.document().editAfresh(drag.run, [&](Scene& scene) {
      if (std::ranges::count(itemsOf(scene), drag.item) > 0 &&
          nameOf(scene, drag.item) == drag.name) {
        drag.edge ? moveItemEdge(scene, drag.item, *drag.edge, from + by)
                  : slideItem(scene, drag.item, by);
      }
    });
  });
}

bool LayerBars::update(std::span<const BarRow> rows, const TimeAxis& axis, Workspace& workspace) {
  Document& document = workspace.document();
  const Scene& scene = workspace.scene();
  const ImVec2 mouse = ImGui::GetMousePos();
  const bool mouseIsFree =
      ImGui::IsItemHovered() && (ImGui::IsItemActivated() || !ImGui::IsItemActive());
  drag_ = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? drag_ : std::nullopt;
  bool onBar = false;
  for (const auto& [item, box] : rows) {
    const bool selected = item == document.selection.item();
    const bool shows = item.overlay ? !scene.overlays[*item.overlay].muted
                                    : document.solo.shows(scene.layers[*item.layer]);
    const Id id(naming() ? (item.overlay ? "bars/overlay/" : "bars/") + nameOf(scene, item) : "");
    const Box bar = drawPhases(box, axis, phasesOf(scene, item),
                               !shows     ? theme::line
                               : selected ? theme::selectedBar
                                          : theme::bar);
    const bool inRow = mouseIsFree && box.contains(mouse);
    const std::optional<Edge> edge =
        selected ? drawEdges(bar, axis, scene, item, inRow) : std::nullopt;
    if (!inRow || (!edge && (mouse.x < bar.low.x || mouse.x > bar.high.x))) {
      continue;
    }
    onBar = true;
    ImGui::SetMouseCursor(edge ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_Hand);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      document.selection.select(item);
      beginDrag(item, edge, axis.timeAt(mouse.x), workspace);
    }
  }
  if (drag_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3) && ImGui::IsMousePosValid()) {
    continueDrag(axis, workspace);
  }
  return onBar || drag_;
}

}  // namespace spindrift::ui
