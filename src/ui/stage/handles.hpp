#pragma once

#include "ui/stage/gizmos.hpp"

namespace spindrift::ui {

/// Converts between stage pixels and window coordinates.
struct StageMap {
  Projection projection;
  double density = 1;   ///< Picture pixels per window unit.
  glm::dvec2 corner{};  ///< Of the picture, in the window.

  [[nodiscard]] ImVec2 toWindow(glm::dvec3 point) const {
    const glm::vec2 at = projection.toPicture(point) / density + corner;
    return {at.x, at.y};
  }
  [[nodiscard]] glm::dvec2 toPicture(ImVec2 at) const {
    return (glm::dvec2(at.x, at.y) - corner) * density;
  }
  [[nodiscard]] glm::dvec2 toStage(ImVec2 at) const { return projection.toStage(toPicture(at)); }
  /// The point under the mouse in the plane in which a handle at `through` moves.
  [[nodiscard]] glm::dvec3 toStage(ImVec2 at, glm::dvec3 through, glm::dvec3 normal) const;
};

/// An outline near the mouse comes first, and then the smallest shape that the mouse is in. In play
/// the mouse is the scene's pointer, so only outlines that show count.
const Gizmo* shapeAt(const Gizmos& gizmos, const StageMap& map, ImVec2 mouse, bool paused);

/// Draws gizmos, and lets the mouse drag their handles.
class Handles {
 public:
  struct Outcome {
    bool setsKey = false;               ///< A handle that sets a key is being dragged.
    std::optional<KeyOwner> clicked{};  ///< The emitter, force, obstacle or overlay to select.
  };

  Outcome update(const Gizmos& gizmos, const StageMap& map, bool mouseIsFree, bool paused);

  /// Whether the mouse is on a handle, in which case a click does not reach the scene.
  [[nodiscard]] bool holdsMouse() const { return !held_.empty(); }
  [[nodiscard]] bool dragging() const { return dragging_; }

 private:
  std::string held_;  ///< The name of the handle that is hovered or dragged.
  bool dragging_ = false;
  glm::dvec3 grabbed_{};  ///< Where the handle was when the drag began.
  glm::dvec3 mouseToHandle_{};
};

}  // namespace spindrift::ui
