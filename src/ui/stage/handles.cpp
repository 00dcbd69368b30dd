#include "ui/stage/handles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

constexpr ImU32 shadow = IM_COL32(0, 0, 0, 140);

struct GizmoStyle {
  const char* table;
  ImU32 color;
};

GizmoStyle styleOf(const Gizmo& gizmo) {
  constexpr std::array<GizmoStyle, 4> styles{{{"", theme::text},
                                              {"force.", theme::accent},
                                              {"obstacle.", theme::warning},
                                              {"", IM_COL32(140, 220, 160, 255)}}};
  return styles.at(static_cast<std::size_t>(gizmo.kind));
}

/// A grip on the screen.
struct Spot {
  const Gizmo* gizmo;
  const Handle* grip;
  std::string name;
  ImVec2 at;
  float radius;

  /// From the middle of a dot, or from the line of a ring that lies around another.
  [[nodiscard]] float distanceTo(ImVec2 point) const {
    return std::abs(std::hypot(point.x - at.x, point.y - at.y) - rim());
  }
  [[nodiscard]] float rim() const { return radius > em(0.5F) ? radius : 0; }
};

/// Places that coincide become rings around each other, so that each can be gripped.
std::vector<Spot> spotsOf(const Gizmos& gizmos, const StageMap& map) {
  std::vector<Spot> spots;
  std::vector<glm::dvec2> rings;
  for (const Gizmo& gizmo : gizmos) {
    for (const Handle& grip : gizmo.grips) {
      float radius = em(0.22F);
      if (grip.look == Handle::Look::ring) {
        rings.push_back(grip.at);
        radius = em(0.45F) * static_cast<float>(std::count(rings.begin(), rings.end(), grip.at));
      }
      spots.push_back({&gizmo, &grip,
                       fmt::format("{}{}/{}", styleOf(gizmo).table, gizmo.name, grip.name),
                       map.toWindow(grip.at), radius});
    }
  }
  return spots;
}

/// Of two that are as near, the earlier wins, which is a place before its keys.
std::string spotAt(const std::vector<Spot>& spots, ImVec2 point) {
  float least = em(0.6F);
  std::string nearest;
  for (const Spot& spot : spots) {
    if (const float distance = spot.distanceTo(point); distance < least - 0.01F) {
      least = distance;
      nearest = spot.name;
    }
  }
  return nearest;
}

void drawStroke(const Stroke& stroke, const StageMap& map, ImU32 color, bool lit) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImU32 alpha = lit ? 220 : stroke.look == Stroke::Look::outline ? 90 : 150;
  // The dark line under it shows against bright particles.
  for (const bool dark : {true, false}) {
    for (const glm::dvec2 point : stroke.points) {
      list.PathLineTo(map.toWindow(point));
    }
    strokePath(list, withAlpha(dark ? shadow : color, alpha), dark ? 3 : 1);
  }
}

void drawSpot(const Spot& spot, bool lit) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImU32 color = withAlpha(styleOf(*spot.gizmo).color, lit ? 255 : 200);
  const float grown = spot.radius + (lit ? em(0.08F) : 0);
  switch (spot.grip->look) {
    case Handle::Look::ring:
      list.AddCircle(spot.at, spot.radius, shadow, 20, em(0.24F));
      list.AddCircle(spot.at, spot.radius, color, 20, em(lit ? 0.16F : 0.1F));
      break;
    case Handle::Look::dot:
      list.AddCircleFilled(spot.at, grown + 1, shadow, 10);
      list.AddCircleFilled(spot.at, grown, color, 10);
      break;
    case Handle::Look::key:
      drawDiamond(list, spot.at, grown * 1.3F + 1, shadow);
      drawDiamond(list, spot.at, grown * 1.3F, theme::keyed);
  }
  if (lit) {
    const std::string words = spot.gizmo->name + " " + spot.grip->name;
    const ImVec2 at(spot.at.x + spot.radius + em(0.6F), spot.at.y - em(1.5F));
    list.AddRectFilled({at.x - em(0.3F), at.y - em(0.1F)},
                       {at.x + widthOf(words) + em(0.3F), at.y + em(1.1F)},
                       withAlpha(theme::panel, 220), em(0.2F));
    drawText(list, at, words, color);
  }
}

}  // namespace

bool Handles::update(const Gizmos& gizmos, const StageMap& map, bool mouseIsFree) {
  const std::vector<Spot> spots = spotsOf(gizmos, map);
  const ImVec2 mouse = ImGui::GetMousePos();
  const bool clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  const bool down = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  dragging_ = dragging_ && down;
  // A press that began elsewhere stays the scene's, whatever it passes over.
  if (!dragging_) {
    held_ = mouseIsFree && (clicked || !down) ? spotAt(spots, mouse) : "";
  }
  const auto held = std::find_if(spots.begin(), spots.end(),
                                 [&](const Spot& spot) { return spot.name == held_; });

  for (const Gizmo& gizmo : gizmos) {
    for (const Stroke& stroke : gizmo.strokes) {
      drawStroke(stroke, map, styleOf(gizmo).color, held != spots.end() && held->gizmo == &gizmo);
    }
  }
  for (const Spot& spot : spots) {
    drawSpot(spot, spot.name == held_);
    named(spot.name, {spot.at.x + spot.rim(), spot.at.y}, {spot.at.x + spot.rim(), spot.at.y});
  }
  if (held == spots.end()) {
    return false;
  }
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (clicked) {
    dragging_ = true;
    toGrip_ = held->grip->at - map.toStage(mouse);
  } else if (dragging_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) &&
             ImGui::IsMousePosValid()) {
    held->grip->move(map.toStage(mouse) + toGrip_);
  }
  return dragging_ && held->grip->setsKey;
}

}  // namespace spindrift::ui
