#pragma once

#include "ui/core/item_timing.hpp"
#include "ui/timeline/strips.hpp"

namespace spindrift::ui {

struct BarRow {
  KeyOwner item;
  Box box;
};

/// Draws a bar for each layer and overlay. The mouse slides a bar, and drags the edges of the
/// selected one.
class LayerBars {
 public:
  /// The last ImGui item must be the canvas that the rows lie on. Returns whether the mouse is on a
  /// bar, or has one in hand.
  bool update(std::span<const BarRow> rows, const TimeAxis& axis, Workspace& workspace);

  [[nodiscard]] bool dragging() const { return drag_.has_value(); }

 private:
  struct Drag {
    KeyOwner item;
    std::string name;          ///< The drag does nothing once another item has taken that place.
    std::optional<Edge> edge;  ///< Empty for the whole bar.
    double pressedAt = 0;
    std::vector<double> moving;   ///< The times that move, of which the first is dragged.
    std::vector<double> targets;  ///< The times that those snap to.
    std::string run;
  };

  void beginDrag(const KeyOwner& item, std::optional<Edge> edge, double mouse,
                 const Workspace& workspace);
  void continueDrag(const TimeAxis& axis, Workspace& workspace) const;

  std::optional<Drag> drag_;
};

}  // namespace spindrift::ui
