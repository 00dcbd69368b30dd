#pragma once

#include <optional>
#include <set>
#include <span>

#include "live/controller_state.hpp"

namespace spindrift {

/// Works out which control was moved last, for Learn. A 14-bit MIDI controller sends its coarse
/// half as one of the controls 0 to 31, and its fine half 32 higher. Only the coarse half is
/// learned.
class ControlLearner {
 public:
  /// Takes the events since the last call. `now` is by the clock that timed them.
  void take(std::span<const ControlEvent> events, double now);

  /// Changes whenever a control has been moved.
  [[nodiscard]] int moves() const { return moves_; }
  [[nodiscard]] const Control& lastMoved() const { return lastMoved_; }

 private:
  void take(const ControlEvent& event);
  void learn(const Control& control);

  ControlEvent previous_;
  std::set<Control> fineHalves_;
  /// A control that may be a part of another. It is learned if that other does not follow.
  std::optional<ControlEvent> undecided_;
  int moves_ = 0;
  Control lastMoved_;
};

}  // namespace spindrift
