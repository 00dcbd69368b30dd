#pragma once

#include "ui/timeline/lane.hpp"

namespace spindrift::ui {

/// Draws the lanes, and lets the mouse select, drag and add keys and open their menu.
class KeyCanvas {
 public:
  void update(const Box& box, const TimeAxis& time, std::span<const Lane> lanes,
              Workspace& workspace);

  /// While a curve's key is dragged, returns the range of values that the curve must keep showing.
  [[nodiscard]] std::optional<ValueRange> heldValues() const;

 private:
  void press(const Lane* lane, const TimeAxis& time, KeyEditor& keys);
  void dragKeys(const TimeAxis& time, KeyEditor& keys) const;

  enum class Gesture { none, keys, box } gesture_ = Gesture::none;
  ImVec2 from_;
  ValueAxis values_;
  std::optional<int> component_;  ///< The component whose value the drag changes, if any.
  std::optional<std::size_t> soleOnRelease_;  ///< A click without a drag selects only this key.
};

}  // namespace spindrift::ui
