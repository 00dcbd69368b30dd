#pragma once

#include <functional>

#include "scene/keyframes.hpp"
#include "sim/plan.hpp"
#include "ui/core/selection.hpp"
#include "ui/widgets/theme.hpp"

// The geometry of the handles and outlines on the stage, in stage pixels. Nothing here draws.
namespace spindrift::ui {

struct Handle {
  enum class Look { ring, dot, key, bend };

  std::string name;  ///< It is stable between frames, and unique within its gizmo.
  Look look = Look::dot;
  glm::dvec3 at{};
  std::function<void(glm::dvec3 to)> move;  ///< Edits the scene, which must outlive this handle.
  bool setsKey = false;
  /// Of the plane in which it is dragged. Zero stands for the plane that faces the camera.
  glm::dvec3 normal{0, 0, 1};
};

/// A position with a z moves across the view, and one without stays in the plane z = 0.
inline glm::dvec3 dragNormal(bool inDepth) { return {0, 0, inDepth ? 0 : 1}; }

struct Stroke {
  /// A shape is the outline of an emitter, an obstacle or an overlay itself, which a click selects.
  enum class Look { outline, arrow, path, shape };

  Look look = Look::outline;
  std::vector<glm::dvec3> points;
};

/// The handles and outlines of one emitter, force, obstacle or overlay, or of the pointer or the
/// light.
struct Gizmo {
  const char* prefix;  ///< Starts the widget names of its handles.
  std::string name;
  ImU32 color;
  std::optional<KeyOwner> owner{};  ///< What a click on it selects.
  /// The name of its layer, or "overlay", if it is not selected. It then has only its ring and
  /// shape.
  std::string otherLayer{};
  std::vector<Handle> handles{};
  std::vector<Stroke> strokes{};
};

using Gizmos = std::vector<Gizmo>;

struct GizmoContext {
  KeyCursor cursor;
  Pointer pointer;
  double em = 15;           ///< The height of a line of text, in stage pixels.
  bool wholePaths = false;  ///< Dragging a position moves all of its keys, and a bend moves alone.
};

/// Returns the gizmos of the selected layer or overlay, and those of the others that show at the
/// playhead.
Gizmos gizmosOf(Scene& scene, const Selection& selection, const GizmoContext& context);

}  // namespace spindrift::ui
