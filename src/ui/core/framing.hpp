#pragma once

#include "sim/view.hpp"

namespace spindrift::ui {

/// The stage's part of the window.
struct StageLayout {
  Size area;          ///< In framebuffer pixels.
  Size picture;       ///< Never empty. It equals the area, unless that is over the size limit.
  float density = 1;  ///< Picture pixels to one of the window's own units.

  StageLayout() = default;
  /// `units` is the room in the window's own units, each of `pixelDensity` framebuffer pixels.
  StageLayout(glm::vec2 units, float pixelDensity);

  /// Where to draw a picture that was made for another view, so that the two frames coincide.
  [[nodiscard]] PixelRect placeOf(const View& made, const View& present) const;
};

/// How the user has zoomed and moved the frame within the picture.
class Framing {
 public:
  /// The frame has the scene's shape. Unzoomed, it leaves `margin` pixels around it.
  [[nodiscard]] PixelRect frameIn(Size picture, glm::dvec2 shape, double margin);

  /// Zooms by notches of the wheel. The point `about`, measured from the centre, stays still.
  void zoom(double notches, glm::dvec2 about);
  void pan(glm::dvec2 by) { pan_ += by; }

  [[nodiscard]] double magnification() const;
  [[nodiscard]] bool fitted() const { return notches_ == 0 && pan_ == glm::dvec2(); }

 private:
  double notches_ = 0;
  double mostNotches_ = 0;
  glm::dvec2 pan_{};
};

}  // namespace spindrift::ui
