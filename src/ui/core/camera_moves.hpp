#pragma once

#include "scene/keyframes.hpp"

// What the mouse does to a perspective camera. Each move is an edit of the scene.
namespace spindrift::ui {

struct CameraMove {
  KeyCursor cursor;
  /// A value with keys then gets one at the cursor. Otherwise its whole animation is shifted.
  bool setsKeys = false;

  /// Turns the scene as if it were held, by a drag of this share of the frame's height.
  void orbit(Scene& scene, glm::dvec2 drag) const;
  void moveCloser(Scene& scene, double notches) const;
  void focus(Scene& scene, double depth) const;
};

}  // namespace spindrift::ui
