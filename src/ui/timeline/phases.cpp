#include "ui/timeline/phases.hpp"

#include <algorithm>
#include <cmath>

#include "scene/keyframes.hpp"
#include "sim/sub_emitter_slots.hpp"
#include "sim/timeline.hpp"
#include "ui/widgets/value_axis.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

enum class Edge { firstLanding, lastLanding, firstLeaving, lastLeaving };

/// Otherwise each particle is held from a birth of its own.
bool leavesOnTime(const Layer& layer) {
  return layer.release.order != kernel::releaseNone &&
         (assembles(layer) || (layer.emitter.emission == Emission::once && !isChild(layer)));
}

bool hasPhases(const Layer& layer) { return assembles(layer) || leavesOnTime(layer); }

double wholeAt(const Layer& layer) {
  return layer.emitter.start + (assembles(layer) ? layer.assemble.time : 0);
}

std::optional<double> timeOf(const Layer& layer, Edge edge) {
  const bool exists = edge == Edge::firstLanding  ? assembles(layer)
                      : edge == Edge::lastLanding ? hasPhases(layer)
                                                  : leavesOnTime(layer);
  if (!exists) {
    return std::nullopt;
  }
  switch (edge) {
    case Edge::firstLanding:
      return std::max(wholeAt(layer) - layer.assemble.duration, layer.emitter.start);
    case Edge::lastLanding: return wholeAt(layer);
    case Edge::firstLeaving: return wholeAt(layer) + peakOf(layer.release.start);
    default: return releaseEndOf(layer);
  }
}

/// Each edge is one parameter, so the later edges go along.
void moveEdge(Layer& layer, Edge edge, double seconds) {
  const auto tidy = [](double time) { return std::round(time * 1e4) / 1e4; };
  const auto between = [&](double from, double to) {
    return std::clamp(tidy(to - from), 0.0, maxPhaseSeconds);
  };
  const auto setPeak = [](Track& track, double peak) {
    track.animated()
        ? shiftValues(track, {"", "", 0, maxPhaseSeconds}, {peak - peakOf(track), 0, 0, 0})
        : void(track = peak);
  };
  Release& release = layer.release;
  switch (edge) {
    case Edge::firstLanding: layer.assemble.duration = between(seconds, wholeAt(layer)); return;
    case Edge::lastLanding:
      if (assembles(layer)) {
        layer.assemble.time = between(layer.emitter.start, seconds);
      } else {
        layer.emitter.start = std::max(tidy(seconds), 0.0);
      }
      return;
    case Edge::firstLeaving: return setPeak(release.start, between(wholeAt(layer), seconds));
    default:
      return setPeak(release.duration, between(wholeAt(layer) + peakOf(release.start), seconds));
  }
}

void moveInStep(Scene& scene, Edge edge, double from, double to) {
  for (Layer& layer : scene.layers) {
    if (timeOf(layer, edge) == from) {
      moveEdge(layer, edge, to);
    }
  }
}

struct Bar {
  const char* name;
  std::optional<double> from;
  /// With none, it goes on for ever.
  std::optional<double> to;
  ImU32 color;
  /// The edge that moves it and keeps its length.
  Edge slides;
};

std::array<Bar, 4> barsOf(const Layer& layer) {
  const std::optional<double> firstLeaving = timeOf(layer, Edge::firstLeaving);
  return {{
      {"Lands", timeOf(layer, Edge::firstLanding), wholeAt(layer), theme::line, Edge::lastLanding},
      {"Holds", wholeAt(layer), firstLeaving, theme::chosen, Edge::lastLanding},
      {"Leaves", firstLeaving, releaseEndOf(layer), theme::line, Edge::firstLeaving},
      {"Lives on", layer.death.age ? timeOf(layer, Edge::lastLeaving) : std::nullopt,
       releaseEndOf(layer) + peakOf(layer.life), withAlpha(theme::line, 110), Edge::lastLeaving},
  }};
}

/// A place that drags the edge, which is at `time`. Returns whether the mouse is on it or holds it.
bool grip(const char* name, const Box& place, const TimeAxis& axis, Edge edge, double time,
          Scene& scene) {
  canvas(name, place);
  const double mouse = axis.timeAt(ImGui::GetMousePos().x);
  float& reach = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(name));
  if (ImGui::IsItemActivated()) {
    reach = static_cast<float>(time - mouse);
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    const double step = roundStep(axis.perUnit() * em(0.4F));
    moveInStep(scene, edge, time, std::round((mouse + reach) / step) * step);
  }
  return ImGui::IsItemHovered() || ImGui::IsItemActive();
}

void editBar(const Box& box, const TimeAxis& axis, const Bar& bar, const Layer& layer,
             Scene& scene) {
  const Box place{{std::max(axis.xOf(*bar.from), box.low.x), box.low.y},
                  {bar.to ? std::min(axis.xOf(*bar.to), box.high.x) : box.high.x, box.high.y}};
  ImGui::GetWindowDrawList()->AddRectFilled(place.low, place.high, bar.color);
  if (place.width() > widthOf(bar.name) + em(1)) {
    drawTextIn({{place.low.x + em(0.5F), place.low.y}, place.high}, bar.name, theme::text);
  }
  const Box middle{{place.low.x + em(0.4F), place.low.y}, {place.high.x - em(0.4F), place.high.y}};
  const std::optional<double> time = timeOf(layer, bar.slides);
  if (time && middle.width() > 0 && grip(bar.name, middle, axis, bar.slides, *time, scene)) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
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
  // Where two lie together, the earlier in this list is gripped, as that one can part them.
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
    const Box place{{x - em(0.3F), box.low.y}, {x + em(0.3F), box.high.y}};
    const bool gripped = grip(name, place, axis, edge, *time, scene);
    ImGui::GetWindowDrawList()->AddRectFilled({x - 1, box.low.y}, {x + 2, box.high.y},
                                              gripped ? theme::text : theme::accent);
    if (gripped) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
  }
  ImGui::PopClipRect();
}

}  // namespace spindrift::ui
