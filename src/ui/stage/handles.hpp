#pragma once

#include <optional>

#include "sim/plan.hpp"

namespace spindrift::ui {

/// Marks on the stage by which a layer's emitter, forces and obstacles are dragged.
class Handles {
 public:
  /// Draws them, and follows a drag. `density` is picture pixels to one of the panel's units.
  void update(Scene& scene, Layer& layer, const Instant& instant, const Projection& projection,
              float density, bool mouseIsFree);

  /// Whether the mouse is on one, and so not the scene's pointer.
  [[nodiscard]] bool holdsMouse() const { return hovered_ || dragging(); }
  [[nodiscard]] bool dragging() const { return dragged_.has_value(); }

 private:
  std::optional<std::size_t> dragged_;
  glm::dvec2 grip_{};  ///< From the dragged handle to the mouse.
  bool hovered_ = false;
};

}  // namespace spindrift::ui
