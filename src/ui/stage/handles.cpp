#include "ui/stage/handles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "base/lists.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

constexpr ImU32 shadow = IM_COL32(0, 0, 0, 140);

struct ScreenHandle {
  const Gizmo* gizmo;
  const Handle* source;
  std::string name;
  ImVec2 at;
  float radius;

  /// Measures to the centre, or to the circle itself for a ring that surrounds another.
  [[nodiscard]] float distanceTo(ImVec2 point) const {
    return std::abs(std::hypot(point.x - at.x, point.y - at.y) - rim());
  }
  [[nodiscard]] float rim() const { return radius > em(0.5F) ? radius : 0; }
};

std::string nameOf(const Gizmo& gizmo, const Handle& handle) {
  return fmt::format("{}{}/{}", gizmo.prefix, gizmo.name, handle.name);
}

/// Positions that coincide become concentric rings, so that each one can be dragged. Another
/// layer's ring is left out where there is one already.
std::vector<ScreenHandle> layOut(const Gizmos& gizmos, const StageMap& map) {
  std::vector<ScreenHandle> handles;
  std::vector<glm::dvec3> rings;
  for (const Gizmo& gizmo : gizmos) {
    for (const Handle& source : gizmo.handles) {
      if (!map.projection.shows(source.at)) {
        continue;
      }
      float radius = em(0.22F);
      if (!gizmo.otherLayer.empty()) {
        if (std::ranges::count(rings, source.at) > 0) {
          continue;
        }
        rings.push_back(source.at);
        radius = em(0.3F);
      } else if (source.look == Handle::Look::ring) {
        rings.push_back(source.at);
        radius = em(0.45F) * static_cast<float>(std::ranges::count(rings, source.at));
      }
      handles.push_back({&gizmo, &source,
                         gizmo.otherLayer.empty() ? nameOf(gizmo, source)
                                                  : fmt::format("layer.{}.{}.{}", gizmo.otherLayer,
                                                                gizmo.name, source.name),
                         map.toWindow(source.at), radius});
    }
  }
  return handles;
}

/// On a tie the earlier handle wins, so a position's ring is preferred to its keys.
std::string handleAt(const std::vector<ScreenHandle>& handles, ImVec2 point) {
  float least = em(0.6F);
  std::string nearest;
  for (const ScreenHandle& handle : handles) {
    if (const float distance = handle.distanceTo(point); distance < least - 0.01F) {
      least = distance;
      nearest = handle.name;
    }
  }
  return nearest;
}

/// How a point lies to a line of points, which may be closed.
struct Nearness {
  double distance = HUGE_VAL;
  double area = 0;  ///< Of the shape, if the point is inside it.
};

Nearness nearnessOf(const std::vector<glm::dvec2>& line, glm::dvec2 point) {
  Nearness nearness;
  bool inside = false;
  double twiceArea = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const glm::dvec2 a = line[i - 1] - point;
    const glm::dvec2 along = line[i] - line[i - 1];
    const double share =
        std::clamp(-glm::dot(a, along) / (glm::dot(along, along) + 1e-9), 0.0, 1.0);
    nearness.distance = std::min(nearness.distance, glm::length(a + along * share));
    const double cross = a.x * along.y - a.y * along.x;
    inside ^= (a.y > 0) != (a.y + along.y > 0) && cross / along.y > 0;
    twiceArea += cross;
  }
  nearness.area = inside && line.size() > 2 ? std::abs(twiceArea) / 2 : 0;
  return nearness;
}

void drawStroke(const Stroke& stroke, const StageMap& map, ImU32 color, bool highlighted) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImU32 alpha = highlighted ? 220
                      : stroke.look == Stroke::Look::outline || stroke.look == Stroke::Look::shape
                          ? 90
                          : 150;
  // A dark line underneath keeps the stroke visible against bright particles.
  for (const bool dark : {true, false}) {
    const auto finish = [&] {
      strokePath(list, withAlpha(dark ? shadow : color, alpha),
                 std::round(em(dark ? 0.21F : 0.07F)));
    };
    for (const glm::dvec3 point : stroke.points) {
      map.projection.shows(point) ? list.PathLineTo(map.toWindow(point)) : finish();
    }
    finish();
  }
}

void drawHandle(const ScreenHandle& handle, bool highlighted) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImU32 color = withAlpha(handle.gizmo->color, highlighted                        ? 255
                                                     : handle.gizmo->otherLayer.empty() ? 200
                                                                                        : 120);
  const float grown = handle.radius + (highlighted ? em(0.08F) : 0);
  switch (handle.source->look) {
    case Handle::Look::ring:
      list.AddCircle(handle.at, handle.radius, shadow, 20, em(0.24F));
      list.AddCircle(handle.at, handle.radius, color, 20, em(highlighted ? 0.16F : 0.1F));
      break;
    case Handle::Look::dot:
      list.AddCircleFilled(handle.at, grown + 1, shadow, 10);
      list.AddCircleFilled(handle.at, grown, color, 10);
      break;
    case Handle::Look::bend:
      list.AddCircleFilled(handle.at, grown + 1, shadow, 10);
      list.AddCircle(handle.at, grown, theme::keyed, 10, em(0.1F));
      break;
    case Handle::Look::key:
      drawDiamond(list, handle.at, grown * 1.3F + 1, shadow);
      drawDiamond(list, handle.at, grown * 1.3F, theme::keyed);
  }
  if (highlighted) {
    const std::string caption = handle.gizmo->otherLayer.empty()
                                    ? handle.gizmo->name + " " + handle.source->name
                                    : handle.gizmo->otherLayer + " " + handle.gizmo->name;
    const float right = list.GetClipRectMax().x - widthOf(caption) - em(0.3F);
    const ImVec2 at(std::min(handle.at.x + handle.radius + em(0.6F), right),
                    std::max(handle.at.y - em(1.5F), list.GetClipRectMin().y));
    list.AddRectFilled({at.x - em(0.3F), at.y - em(0.1F)},
                       {at.x + widthOf(caption) + em(0.3F), at.y + em(1.1F)},
                       withAlpha(theme::panel, 220), em(0.2F));
    drawText(list, at, caption, color);
  }
}

}  // namespace

glm::dvec3 StageMap::toStage(ImVec2 at, glm::dvec3 through, glm::dvec3 normal) const {
  const double depth = projection.depthOf(through);
  const glm::dvec3 level = projection.toStage(toPicture(at), depth);
  const glm::dvec3 ray = projection.toStage(toPicture(at), depth + 1) - level;
  // In a plane that is seen edge on, the least move of the mouse would go very far.
  const double steepness = glm::dot(ray, normal);
  return std::abs(steepness) < 0.05 ? level
                                    : level + ray * (glm::dot(through - level, normal) / steepness);
}

const Gizmo* shapeAt(const Gizmos& gizmos, const StageMap& map, ImVec2 mouse, bool paused) {
  const double reach = em(0.4F);
  const Gizmo* smallest = nullptr;
  double leastArea = HUGE_VAL;
  for (const Gizmo& gizmo : gizmos) {
    for (const Stroke& stroke : gizmo.strokes) {
      if (stroke.look != Stroke::Look::shape || (!paused && !gizmo.otherLayer.empty())) {
        continue;
      }
      const auto inWindow = [&](glm::dvec3 point) {
        return glm::dvec2(map.toWindow(point).x, map.toWindow(point).y);
      };
      const auto [distance, area] =
          nearnessOf(vectorOf<glm::dvec2>(stroke.points, inWindow), {mouse.x, mouse.y});
      if (distance < reach) {
        return &gizmo;
      }
      if (paused && area > 0 && area < leastArea * 0.999) {
        leastArea = area;
        smallest = &gizmo;
      }
    }
  }
  return smallest;
}

Handles::Outcome Handles::update(const Gizmos& gizmos, const StageMap& map, bool mouseIsFree,
                                 bool paused) {
  const std::vector<ScreenHandle> handles = layOut(gizmos, map);
  const ImVec2 mouse = ImGui::GetMousePos();
  const bool clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  const bool down = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  dragging_ = dragging_ && down;
  // A press that began away from the handles belongs to the scene, even when it crosses one.
  if (!dragging_) {
    held_ = mouseIsFree && (clicked || !down) ? handleAt(handles, mouse) : "";
  }
  const auto held = std::ranges::find(handles, held_, &ScreenHandle::name);
  const Gizmo* hovered = held != handles.end()               ? held->gizmo
                         : mouseIsFree && (clicked || !down) ? shapeAt(gizmos, map, mouse, paused)
                                                             : nullptr;

  for (const Gizmo& gizmo : gizmos) {
    for (const Stroke& stroke : gizmo.strokes) {
      if (gizmo.otherLayer.empty() || (&gizmo == hovered && stroke.look == Stroke::Look::shape)) {
        drawStroke(stroke, map, gizmo.color, &gizmo == hovered);
      }
    }
  }
  for (const ScreenHandle& handle : handles) {
    drawHandle(handle, handle.name == held_);
    named(handle.name, {handle.at.x + handle.rim(), handle.at.y},
          {handle.at.x + handle.rim(), handle.at.y});
  }
  const std::optional<KeyOwner> owner =
      clicked && hovered != nullptr ? hovered->owner : std::nullopt;
  if (held == handles.end()) {
    return {false, owner};
  }
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (clicked) {
    dragging_ = true;
    held_ = nameOf(*held->gizmo, *held->source);  // Its layer is the selected one from now on.
    grabbed_ = held->source->at;
    mouseToHandle_ = grabbed_ - map.toStage(mouse, grabbed_, held->source->normal);
  } else if (dragging_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) &&
             ImGui::IsMousePosValid()) {
    held->source->move(map.toStage(mouse, grabbed_, held->source->normal) + mouseToHandle_);
  }
  return {dragging_ && held->source->setsKey, owner};
}

}  // namespace spindrift::ui
