#include "ui/stage/handles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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

/// Positions that coincide become concentric rings, so that each one can be dragged.
std::vector<ScreenHandle> layOut(const Gizmos& gizmos, const StageMap& map) {
  std::vector<ScreenHandle> handles;
  std::vector<glm::dvec2> rings;
  for (const Gizmo& gizmo : gizmos) {
    for (const Handle& source : gizmo.handles) {
      float radius = em(0.22F);
      if (source.look == Handle::Look::ring) {
        rings.push_back(source.at);
        radius = em(0.45F) * static_cast<float>(std::ranges::count(rings, source.at));
      }
      handles.push_back({&gizmo, &source,
                         fmt::format("{}{}/{}", gizmo.prefix, gizmo.name, source.name),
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

void drawStroke(const Stroke& stroke, const StageMap& map, ImU32 color, bool highlighted) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImU32 alpha = highlighted ? 220 : stroke.look == Stroke::Look::outline ? 90 : 150;
  // A dark line underneath keeps the stroke visible against bright particles.
  for (const bool dark : {true, false}) {
    for (const glm::dvec2 point : stroke.points) {
      list.PathLineTo(map.toWindow(point));
    }
    strokePath(list, withAlpha(dark ? shadow : color, alpha), dark ? 3 : 1);
  }
}

void drawHandle(const ScreenHandle& handle, bool highlighted) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImU32 color = withAlpha(handle.gizmo->color, highlighted ? 255 : 200);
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
    case Handle::Look::key:
      drawDiamond(list, handle.at, grown * 1.3F + 1, shadow);
      drawDiamond(list, handle.at, grown * 1.3F, theme::keyed);
  }
  if (highlighted) {
    const std::string caption = handle.gizmo->name + " " + handle.source->name;
    const ImVec2 at(handle.at.x + handle.radius + em(0.6F), handle.at.y - em(1.5F));
    list.AddRectFilled({at.x - em(0.3F), at.y - em(0.1F)},
                       {at.x + widthOf(caption) + em(0.3F), at.y + em(1.1F)},
                       withAlpha(theme::panel, 220), em(0.2F));
    drawText(list, at, caption, color);
  }
}

}  // namespace

bool Handles::update(const Gizmos& gizmos, const StageMap& map, bool mouseIsFree) {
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

  for (const Gizmo& gizmo : gizmos) {
    for (const Stroke& stroke : gizmo.strokes) {
      drawStroke(stroke, map, gizmo.color, held != handles.end() && held->gizmo == &gizmo);
    }
  }
  for (const ScreenHandle& handle : handles) {
    drawHandle(handle, handle.name == held_);
    named(handle.name, {handle.at.x + handle.rim(), handle.at.y},
          {handle.at.x + handle.rim(), handle.at.y});
  }
  if (held == handles.end()) {
    return false;
  }
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (clicked) {
    dragging_ = true;
    mouseToHandle_ = held->source->at - map.toStage(mouse);
  } else if (dragging_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) &&
             ImGui::IsMousePosValid()) {
    held->source->move(map.toStage(mouse) + mouseToHandle_);
  }
  return dragging_ && held->source->setsKey;
}

}  // namespace spindrift::ui
