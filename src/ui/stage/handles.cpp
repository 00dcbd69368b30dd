#include "ui/stage/handles.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/parameters.hpp"
#include "ui/shell/gui.hpp"

namespace spindrift::ui {

namespace {

using Outline = std::vector<glm::dvec2>;

struct Handle {
  Place* place;
  std::string_view name;
  ImU32 color;
  Outline outline;  ///< About the place.
};

Outline circle(double radius) {
  Outline points;
  for (int degrees = 0; radius > 0 && degrees < 360; degrees += 6) {
    points.push_back(directionOf(degrees) * radius);
  }
  return points;
}

Outline box(glm::dvec2 size, double degrees) {
  const glm::dvec2 along = directionOf(degrees) * (size.x / 2);
  const glm::dvec2 across = directionOf(degrees + 90) * (size.y / 2);
  return {along + across, along - across, -along - across, across - along};
}

Outline outlineOf(const Emitter& emitter, Moment moment) {
  const double rotation = numberAt(emitter.rotation, moment);
  switch (emitter.shape) {
    case kernel::emitPoint: return {};
    case kernel::emitLine: return box({numberAt(emitter.length, moment), 0}, rotation);
    case kernel::emitDisc:
    case kernel::emitRing:
    case kernel::emitSpiral: return circle(numberAt(emitter.radius, moment));
    default: return box(valueAt(emitter.size, moment), rotation);
  }
}

Outline outlineOf(const Obstacle& obstacle, Moment moment) {
  if (obstacle.kind == kernel::hitCircle) {
    return circle(numberAt(obstacle.radius, moment));
  }
  const bool line = obstacle.kind == kernel::hitLine;
  return box(line ? glm::dvec2(numberAt(obstacle.length, moment), 0)
                  : glm::dvec2(valueAt(obstacle.size, moment)),
             numberAt(obstacle.rotation, moment));
}

std::vector<Handle> handlesOf(Layer& layer, Moment moment) {
  std::vector<Handle> handles{
      {&layer.emitter.at, "emitter", theme::text, outlineOf(layer.emitter, moment)}};
  for (Force& force : layer.forces) {
    if (!force.muted && usesPlace(force)) {
      handles.push_back(
          {&force.at, force.name, theme::accent, circle(numberAt(force.falloff, moment))});
    }
  }
  for (Obstacle& obstacle : layer.obstacles) {
    if (!obstacle.muted && obstacle.kind != kernel::hitWalls) {
      handles.push_back({&obstacle.at, obstacle.name, theme::warning, outlineOf(obstacle, moment)});
    }
  }
  std::erase_if(handles,
                [](const Handle& handle) { return handle.place->anchor == Anchor::pointer; });
  return handles;
}

/// Moves the whole of an animation, and keeps it within the limits.
void moveBy(Track& track, glm::dvec2 by) {
  const auto moved = [&](const Value& value) {
    return glm::clamp(value + Value(by, 0, 0), -maxDistance, maxDistance);
  };
  track.value = moved(track.value);
  for (Key& key : track.keys) {
    key.value = moved(key.value);
  }
}

}  // namespace

void Handles::update(Scene& scene, Layer& layer, const Instant& instant,
                     const Projection& projection, float density, bool mouseIsFree) {
  const auto onScreen = [&](glm::dvec2 point) {
    const glm::vec2 at = glm::vec2(projection.toPicture(point)) / density;
    return ImVec2(at.x, at.y);
  };
  const ImVec2 mouse = ImGui::GetMousePos();
  const glm::dvec2 mouseOnStage =
      projection.toStage(glm::dvec2(mouse.x, mouse.y) * static_cast<double>(density));
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    dragged_.reset();
  }
  hovered_ = false;

  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  std::vector<glm::dvec2> taken;
  for (const Handle& handle : handlesOf(layer, instant.moment)) {
    const glm::dvec2 at = locate(*handle.place, scene, layer, instant);
    // Handles in one place become rings around each other, so that each can be gripped.
    const auto radius =
        em(0.4F) * static_cast<float>(1 + std::count(taken.begin(), taken.end(), at));
    const std::size_t index = taken.size();
    taken.push_back(at);
    const ImVec2 center = onScreen(at);
    const bool under = mouseIsFree && !holdsMouse() &&
                       std::hypot(mouse.x - center.x, mouse.y - center.y) < radius + em(0.15F);
    hovered_ = hovered_ || under;
    if (under && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      dragged_ = index;
      grip_ = mouseOnStage - at;
    } else if (dragged_ == index && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
      moveBy(handle.place->offset, glm::round(mouseOnStage - grip_ - at));
    }

    const bool lit = under || dragged_ == index;
    const auto faint = [&](ImU32 alpha) {
      return (handle.color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
    };
    for (const glm::dvec2 point : handle.outline) {
      list.PathLineTo(onScreen(at + point));
    }
    // Without the thickness, ImGui 1.92.8 takes the flag for it.
    list.PathStroke(faint(lit ? 170 : 36), ImDrawFlags_Closed, 1.0F);
    list.AddCircle(center, radius, IM_COL32(0, 0, 0, 120), 24, em(0.22F));
    list.AddCircle(center, radius, faint(lit ? 255 : 170), 24, em(lit ? 0.16F : 0.09F));
    if (lit) {
      list.AddText({center.x + radius + em(0.4F), center.y - em(1.3F)}, handle.color,
                   handle.name.data(), handle.name.data() + handle.name.size());
    }
  }
}

}  // namespace spindrift::ui
