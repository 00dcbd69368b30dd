#include "ui/timeline/phases.hpp"

#include <algorithm>
#include <cmath>

#include "scene/keyframes.hpp"
#include "sim/broods.hpp"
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
  if (edge <= Edge::lastLanding ? !assembles(layer) : !leavesOnTime(layer)) {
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
  const auto between = [](double from, double to) {
    return std::clamp(std::round((to - from) * 1e4) / 1e4, 0.0, maxPhaseSeconds);
  };
  const auto setPeak = [](Track& track, double peak) {
    track.animated()
        ? shiftValues(track, {"", "", 0, maxPhaseSeconds}, {peak - peakOf(track), 0, 0, 0})
        : void(track = peak);
  };
  Release& release = layer.release;
  switch (edge) {
    case Edge::firstLanding: layer.assemble.duration = between(seconds, wholeAt(layer)); return;
    case Edge::lastLanding: layer.assemble.time = between(layer.emitter.start, seconds); return;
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

void drawBars(const Box& box, const TimeAxis& axis, const Layer& layer) {
  const auto bar = [&](const char* words, std::optional<double> from, std::optional<double> to,
                       ImU32 color) {
    if (from) {
      const Box place{{std::max(axis.xOf(*from), box.low.x), box.low.y},
                      {to ? axis.xOf(*to) : box.high.x, box.high.y}};
      ImGui::GetWindowDrawList()->AddRectFilled(place.low, place.high, color);
      if (place.width() > widthOf(words) + em(1)) {
        drawTextIn({{place.low.x + em(0.5F), place.low.y}, place.high}, words, theme::text);
      }
    }
  };
  bar("Lands", timeOf(layer, Edge::firstLanding), wholeAt(layer), theme::line);
  bar("Holds", wholeAt(layer), timeOf(layer, Edge::firstLeaving), theme::chosen);
  bar("Leaves", timeOf(layer, Edge::firstLeaving), releaseEndOf(layer), theme::line);
  if (layer.death.age) {
    bar("Lives on", timeOf(layer, Edge::lastLeaving), releaseEndOf(layer) + peakOf(layer.life),
        withAlpha(theme::line, 110));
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

void editPhases(const Box& box, const TimeAxis& axis, const Layer& layer, Scene& scene) {
  // Where two lie together, the earlier in this list is gripped, as that one can part them.
  static constexpr std::array<std::pair<Edge, const char*>, 4> grips{
      {{Edge::lastLeaving, "last leaves"},
       {Edge::firstLeaving, "first leaves"},
       {Edge::firstLanding, "first lands"},
       {Edge::lastLanding, "whole"}}};
  const Id id("phases");
  ImGui::PushClipRect(box.low, box.high, true);
  drawBars(box, axis, layer);
  for (const auto& [edge, name] : grips) {
    const std::optional<double> time = timeOf(layer, edge);
    if (!time) {
      continue;
    }
    const float x =
        std::floor(std::clamp(axis.xOf(*time), box.low.x - em(0.4F), box.high.x + em(0.4F)));
    canvas(name, {{x - em(0.3F), box.low.y}, {x + em(0.3F), box.high.y}});
    const bool gripped = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImGui::GetWindowDrawList()->AddRectFilled({x - 1, box.low.y}, {x + 2, box.high.y},
                                              gripped ? theme::text : theme::accent);
    if (gripped) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
      const double step = roundStep(axis.perUnit() * em(0.4F));
      moveInStep(scene, edge, *time, std::round(axis.timeAt(ImGui::GetMousePos().x) / step) * step);
    }
  }
  ImGui::PopClipRect();
}

}  // namespace spindrift::ui
