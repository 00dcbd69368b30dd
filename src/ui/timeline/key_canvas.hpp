#pragma once

#include "ui/core/workspace.hpp"
#include "ui/timeline/lane.hpp"

namespace spindrift::ui {

/// What the mouse does among the keys: select, box-select, drag, add, and ask for their menu.
class KeyCanvas {
 public:
  /// Follows the mouse over the lanes, and draws them.
  void update(const Box& box, const TimeAxis& time, std::span<const Lane> lanes,
              Workspace& workspace);

  /// A curve keeps its scale while one of its keys is dragged.
  [[nodiscard]] std::optional<ValueRange> heldValues() const;

 private:
  void press(const Lane* lane, const TimeAxis& time, KeyEditor& keys);
  void dragKeys(const TimeAxis& time, KeyEditor& keys) const;

  enum class Gesture { none, keys, box } gesture_ = Gesture::none;
  ImVec2 from_;
  ValueAxis values_;
  std::optional<int> component_;  ///< The one whose value the drag changes.
  std::optional<std::size_t> soleOnRelease_;
};

}  // namespace spindrift::ui
