#pragma once

#include "ui/timeline/strips.hpp"

namespace spindrift::ui {

/// A show's cues, as blocks over its waveform. The mouse slides them, and sets their fades.
class CueStrip {
 public:
  void draw(const Box& box, const TimeAxis& axis, Workspace& workspace);

  [[nodiscard]] bool dragging() const { return drag_.has_value(); }

 private:
  struct Drag {
    Cue cue;  ///< As it was when the drag began.
    bool setsFade = false;
    double grabbedAt = 0;
  };

  void followMouse(const std::optional<Drag>& under, const TimeAxis& axis, Workspace& workspace);

  std::optional<Drag> drag_;
};

}  // namespace spindrift::ui
