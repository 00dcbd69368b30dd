#pragma once

#include "sim/view.hpp"

namespace spindrift::ui {

/// The stage's part of the window.
struct StageLayout {
  Size area;          ///< In framebuffer pixels.
  Size picture;       ///< Smaller than the area only past the output limit, and never empty.
  float density = 1;  ///< Picture pixels to one of the window's own units.

  StageLayout() = default;
  /// `units` is the room in the window's own units, each of `pixelDensity` framebuffer pixels.
  StageLayout(glm::vec2 units, float pixelDensity);

  /// Where in the area a picture goes, so that its frame lies on that of the present view.
  [[nodiscard]] PixelRect placeOf(const View& made, const View& present) const;
};

/// How the user has zoomed and moved the frame within the picture.
class Framing {
 public:
  /// The frame has the scene's shape. Unzoomed, it leaves `margin` pixels around it.
  [[nodiscard]] PixelRect frameIn(Size picture, glm::dvec2 shape, double margin);

  /// By notches of the wheel, keeping still a point that is given from the picture's centre.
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
