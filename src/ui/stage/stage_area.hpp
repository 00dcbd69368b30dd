#pragma once

#include "ui/document/session.hpp"
#include "ui/shell/window.hpp"
#include "ui/stage/handles.hpp"

namespace spindrift::ui {

/// The stage's part of the window.
struct StageLayout {
  Size area;          ///< In framebuffer pixels.
  Size picture;       ///< Smaller than the area only past the output limit, and never empty.
  float density = 1;  ///< Picture pixels to one of the window's own units.

  StageLayout() = default;
  /// `units` is the room in the window's own units, each of `pixelDensity` framebuffer pixels.
  StageLayout(glm::vec2 units, float pixelDensity);
};

/// The picture in the window, and what the mouse does on it.
class StageArea {
 public:
  StageArea(const Window& window, Session& session) : window_(window), session_(session) {}

  void layOut(glm::vec2 units);
  [[nodiscard]] Size area() const { return layout_.area; }

  /// Draws the selected layer's handles if they are `wanted`, and follows a drag of one.
  void updateHandles(bool wanted);
  [[nodiscard]] bool dragging() const { return handles_.dragging(); }
  void followMouse();

 private:
  [[nodiscard]] Projection projection() const;

  const Window& window_;
  Session& session_;
  StageLayout layout_;
  Handles handles_;
  glm::dvec2 lastMouse_ = window_.cursor();
  Stopwatch sinceMouseMoved_;
};

}  // namespace spindrift::ui
