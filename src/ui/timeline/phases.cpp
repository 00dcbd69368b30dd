#include <algorithm>
#include <cmath>

#include "scene/keyframes.hpp"
#include "sim/sub_emitter_slots.hpp"
#include "sim/timeline.hpp"
#include "ui/timeline/strips.hpp"
#include "ui/widgets/value_axis.hpp"

namespace spindrift::ui {

namespace {

enum class Edge { firstLanding, lastLanding, firstLeaving, lastLeaving };

/// If this is false, there is no release, or it counts from each particle's own birth.
bool leavesAtFixedTime(const Layer& layer) {
  return layer.release.order != kernel::releaseNone &&
         (assembles(layer) || (layer.emitter.emission == Emission::once && !isChild(layer)));
}

bool hasPhases(const Layer& layer) { return assembles(layer) || leavesAtFixedTime(layer); }

double landedAt(const Layer& layer) {
  return layer.emitter.start + (assembles(layer) ? layer.assemble.time : 0);
}

std::optional<double> timeOf(const Layer& layer, Edge edge) {
  const bool exists = edge == Edge::firstLanding  ? assembles(layer)
                      : edge == Edge::lastLanding ? hasPhases(layer)
                                                  : leavesAtFixedTime(layer);
  if (!exists) {
    return std::nullopt;
  }
  switch (edge) {
    case Edge::firstLanding:
      return std::max(landedAt(layer) - layer.assemble.duration, layer.emitter.start);
    case Edge::lastLanding: return landedAt(layer);
    case Edge::firstLeaving: return landedAt(layer) + peakOf(layer.release.start);
    default: return releaseEndOf(layer);
  }
}

/// Each edge sets one property. Edges that are measured from it move with it.
void moveEdge(Layer& layer, Edge edge, double seconds) {
  const auto rounded = [](double time) { return std::round(time * 1e4) / 1e4; };
  const auto between = [&](double from, double to) {
    return std::clamp(rounded(to - from), 0.0, maxPhaseSeconds);
  };
  const auto setPeak = [](Track& track, double peak) {
    track.animated()
        ? shiftValues(track, {"", "", 0, maxPhaseSeconds}, {peak - peakOf(track), 0, 0, 0})
        : void(track = peak);
  };
  Release& release = layer.release;
  switch (edge) {
    case Edge::firstLanding: layer.assemble.duration = between(seconds, landedAt(layer)); return;
    case Edge::lastLanding:
      if (assembles(layer)) {
        layer.assemble.time = between(layer.emitter.start, seconds);
      } else {
        layer.emitter.start = std::max(rounded(seconds), 0.0);
      }
      return;
    case Edge::firstLeaving: return setPeak(release.start, between(landedAt(layer), seconds));
    default:
      return setPeak(release.duration, between(landedAt(layer) + peakOf(release.start), seconds));
  }
}

void moveSharedEdge(Scene& scene, Edge edge, double from, double to) {
  for (Layer& layer : scene.layers) {
    if (timeOf(layer, edge) == from) {
      moveEdge(layer, edge, to);
    }
  }
}

struct Bar {
  const char* name;
  std::optional<double> from;
  std::optional<double> to;  ///< If this is empty, the bar never ends.
  ImU32 color;
  Edge dragged;  ///< Dragging the bar moves this edge.
};

std::array<Bar, 4> barsOf(const Layer& layer) {
  const std::optional<double> firstLeaving = timeOf(layer, Edge::firstLeaving);
  return {{
      {"Lands", timeOf(layer, Edge::firstLanding), landedAt(layer), theme::line, Edge::lastLanding},
      {"Holds", landedAt(layer), firstLeaving, theme::chosen, Edge::lastLanding},
      {"Leaves", firstLeaving, releaseEndOf(layer), theme::line, Edge::firstLeaving},
      {"Lives on", layer.death.age ? timeOf(layer, Edge::lastLeaving) : std::nullopt,
       releaseEndOf(layer) + peakOf(layer.life), withAlpha(theme::line, 110), Edge::lastLeaving},
  }};
}

/// Lets the mouse drag an edge, which is now at `time`, by an invisible item that covers `area`.
void dragEdge(const char* name, const Box& area, const TimeAxis& axis, Edge edge, double time,
              Scene& scene) {
  canvas(name, area);
  const double mouse = axis.timeAt(ImGui::GetMousePos().x);
  float& offset = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(name));
  if (ImGui::IsItemActivated()) {
    offset = static_cast<float>(time - mouse);
  }
  if (isItemDragged()) {
    const double step = roundStep(axis.perUnit() * em(0.4F));
    moveSharedEdge(scene, edge, time, std::round((mouse + offset) / step) * step);
  }
}

void editBar(const Box& box, const TimeAxis& axis, const Bar& bar, const Layer& layer,
             Scene& scene) {
  const Box area{{std::max(axis.xOf(*bar.from), box.low.x), box.low.y},
                 {bar.to ? std::min(axis.xOf(*bar.to), box.high.x) : box.high.x, box.high.y}};
  ImGui::GetWindowDrawList()->AddRectFilled(area.low, area.high, bar.color);
  if (area.width() > widthOf(bar.name) + em(1)) {
    drawTextIn({{area.low.x + em(0.5F), area.low.y}, area.high}, bar.name, theme::text);
  }
  const Box middle{{area.low.x + em(0.4F), area.low.y}, {area.high.x - em(0.4F), area.high.y}};
  const std::optional<double> time = timeOf(layer, bar.dragged);
  if (time && middle.width() > 0) {
    dragEdge(bar.name, middle, axis, bar.dragged, *time, scene);
    hoverCursor(ImGuiMouseCursor_Hand);
  }
}

}  // namespace

const Layer* layerWithPhases(const Scene& scene, std::size_t selected) {
  if (selected < scene.layers.size() && hasPhases(scene.layers[selected])) {
    return &scene.layers[selected];
  }
  const auto first = std::ranges::find_if(scene.layers, hasPhases);
  return first != scene.layers.end() ? &*first : nullptr;
}

void editPhases(const Box& box, const TimeAxis& ruler, const Layer& layer, Scene& scene) {
  // Where two edges coincide, the earlier one here gets the mouse, because it can separate them.
  static constexpr std::array<std::pair<Edge, const char*>, 4> ends{
      {{Edge::lastLeaving, "last leaves"},
       {Edge::firstLeaving, "first leaves"},
       {Edge::firstLanding, "first lands"},
       {Edge::lastLanding, "whole"}}};
  const Id id("phases");
  TimeAxis axis = ruler;
  axis.shown = {ruler.shown.from + headStartOf(scene), ruler.shown.to + headStartOf(scene)};
  ImGui::PushClipRect(box.low, box.high, true);
  for (const Bar& bar : barsOf(layer)) {
    if (bar.from) {
      editBar(box, axis, bar, layer, scene);
    }
  }
  for (const auto& [edge, name] : ends) {
    const std::optional<double> time = timeOf(layer, edge);
    if (!time) {
      continue;
    }
    const float x =
        std::floor(std::clamp(axis.xOf(*time), box.low.x - em(0.4F), box.high.x + em(0.4F)));
    const Box area{{x - em(0.3F), box.low.y}, {x + em(0.3F), box.high.y}};
    dragEdge(name, area, axis, edge, *time, scene);
    const ImU32 color = hoverCursor(ImGuiMouseCursor_ResizeEW) ? theme::text : theme::accent;
    ImGui::GetWindowDrawList()->AddRectFilled({x - 1, box.low.y}, {x + 2, box.high.y}, color);
  }
  ImGui::PopClipRect();
}

}  // namespace spindrift::ui
