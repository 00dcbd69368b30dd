#pragma once

#include "ui/stage/gizmos.hpp"

namespace spindrift::ui {

/// A moving position. `origin` is the point of the stage that its values are measured from.
struct Path {
  Track& track;
  glm::dvec3 origin;
  bool inDepth;

  [[nodiscard]] glm::dvec3 onStage(const Value& value) const {
    return (origin + glm::dvec3(value)) * glm::dvec3(1, 1, inDepth ? 1 : 0);
  }
};

/// Adds the path, with a handle on each key and two that bend the way between keys.
void addPath(Gizmo& gizmo, const Path& path, const GizmoContext& context);

}  // namespace spindrift::ui
