#pragma once

#include <functional>

#include "scene/keyframes.hpp"
#include "sim/plan.hpp"
#include "ui/core/selection.hpp"

// What can be gripped on the stage, in the stage's own pixels. Nothing here draws.
namespace spindrift::ui {

struct Handle {
  enum class Look { ring, dot, key };

  std::string name;  ///< The same from frame to frame, and among its gizmo's grips.
  Look look = Look::dot;
  glm::dvec2 at{};
  std::function<void(glm::dvec2 to)> move;  ///< It changes the scene, and must not outlive it.
  bool setsKey = false;
};

struct Stroke {
  enum class Look { outline, arrow, path };

  Look look = Look::outline;
  std::vector<glm::dvec2> points;
};

/// The marks of one emitter, force or obstacle, or of the pointer.
struct Gizmo {
  enum class Kind { emitter, force, obstacle, pointer };

  Kind kind = Kind::emitter;
  std::string name;
  std::vector<Handle> grips{};
  std::vector<Stroke> strokes{};
};

using Gizmos = std::vector<Gizmo>;

struct GizmoContext {
  KeyCursor cursor;
  Pointer pointer;
  double em = 15;           ///< The height of a line of text, in the stage's pixels.
  bool wholePaths = false;  ///< A place moves with all of its keys.
};

/// Those of the selected layer, which must exist.
Gizmos gizmosOf(Scene& scene, const Selection& selection, const GizmoContext& context);

}  // namespace spindrift::ui
