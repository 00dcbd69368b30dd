#pragma once

#include "ui/stage/gizmos.hpp"

namespace spindrift::ui {

/// Adds the path of a moving position, with a handle on each key and two that bend the way between
/// keys. `origin` is the point of the stage that the track's values are measured from.
void addPath(Gizmo& gizmo, Track& track, glm::dvec2 origin, const GizmoContext& context);

}  // namespace spindrift::ui
