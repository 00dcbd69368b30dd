#pragma once

#include "ui/timeline/lane.hpp"

namespace spindrift::ui {

/// Draws the lanes, and lets the mouse select, drag and add keys, shape their eases and open
/// their menu.
class KeyCanvas {
 public:
  /// The last ImGui item must be the canvas that the lanes lie on.
  void update(const TimeAxis& time, std::span<const Lane> lanes, Workspace& workspace,
              bool mouseIsFree);

  /// While a curve's key is dragged, returns the range of values that the curve must keep showing.
  [[nodiscard]] std::optional<ValueRange> heldValues() const;

 private:
  void press(const Lane* lane, const TimeAxis& time, KeyEditor& keys);
  void dragEase(std::span<const Lane> lanes) const;
  void dragKeys(const TimeAxis& time, KeyEditor& keys) const;

  enum class Gesture { none, keys, box, ease } gesture_ = Gesture::none;
  ImVec2 from_;
  EaseHandle handle_;
  ValueAxis values_;
  std::optional<int> component_;  ///< The component whose value the drag changes, if any.
  std::optional<std::size_t> soleOnRelease_;  ///< A click without a drag selects only this key.
};

}  // namespace spindrift::ui
