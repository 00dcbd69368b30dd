#include "ui/core/camera_moves.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "scene/key_path.hpp"
#include "scene/levels.hpp"
#include "sim/view.hpp"

namespace spindrift::ui {

namespace {

/// The step is cut short where any part of an animation would pass a limit, which keeps its shape.
void shiftKey(const CameraMove& move, Scene& scene, const char* key, double by) {
  const Property property = findKey(scene, key).property;
  Track& track = *std::get<Track*>(property.member);
  const Spec& spec = property.spec;
  if (by == 0) {
    return;
  }
  if (!track.animated() || (move.setsKeys && !track.driven())) {
    const double wanted = numberAt(track, move.cursor.moment) + by;
    return setValue(track, spec, move.cursor, {roundedToDigits(wanted, 5), 0, 0, 0});
  }
  by = std::min(std::max(by, spec.min - troughOf(track)), spec.max - peakOf(track));
  shiftValues(track, spec, {by, 0, 0, 0});
}

}  // namespace

void CameraMove::orbit(Scene& scene, glm::dvec2 drag) const {
  constexpr double degreesPerHeight = 160;
  const glm::dvec2 axis = directionOf(numberAt(scene.camera.roll, cursor.moment));
  const glm::dvec2 level(drag.x * axis.x + drag.y * axis.y, drag.y * axis.x - drag.x * axis.y);
  const glm::dvec2 degrees = glm::round(level * degreesPerHeight * -8.0) / 8.0;
  shiftKey(*this, scene, "camera.orbit", degrees.x);
  shiftKey(*this, scene, "camera.tilt", degrees.y);
}

void CameraMove::moveCloser(Scene& scene, double notches) const {
  const double zoom = numberAt(scene.camera.zoom, cursor.moment);
  shiftKey(*this, scene, "camera.zoom", roundedToDigits(zoom * (std::pow(1.1, notches) - 1), 2));
}

void CameraMove::focus(Scene& scene, double depth) const {
  shiftKey(*this, scene, "camera.focus",
           std::round(depth - numberAt(scene.camera.focus, cursor.moment)));
}

}  // namespace spindrift::ui
