#pragma once

#include "ui/stage/gizmos.hpp"
#include "ui/widgets/box.hpp"

namespace spindrift::ui {

/// Between the stage's pixels and the window's own units.
struct StageMap {
  Projection projection;
  double density = 1;  ///< Picture pixels to a unit.

  [[nodiscard]] ImVec2 toWindow(glm::dvec2 point) const {
    const glm::vec2 at = projection.toPicture(point) / density;
    return {at.x, at.y};
  }
  [[nodiscard]] glm::dvec2 toStage(ImVec2 at) const {
    return projection.toStage(glm::dvec2(at.x, at.y) * density);
  }
};

/// Draws gizmos, and lets the mouse drag their grips.
class Handles {
 public:
  /// Returns whether a grip that sets a key is held.
  bool update(const Gizmos& gizmos, const StageMap& map, bool mouseIsFree);

  /// Whether the mouse is on a grip, and so not the scene's pointer.
  [[nodiscard]] bool holdsMouse() const { return !held_.empty(); }
  [[nodiscard]] bool dragging() const { return dragging_; }

 private:
  std::string held_;  ///< The name of the grip under the mouse, or being dragged.
  bool dragging_ = false;
  glm::dvec2 toGrip_{};  ///< From the mouse.
};

}  // namespace spindrift::ui
