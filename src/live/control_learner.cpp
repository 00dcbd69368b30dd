#include "live/control_learner.hpp"

namespace spindrift {

namespace {

bool isControllerIn(const Control& control, int first, int last) {
  return control.kind == SignalKind::midiControl && control.number >= first &&
         control.number <= last;
}

}  // namespace

void ControlLearner::take(std::span<const ControlEvent> events, double now) {
  constexpr double longestPause = 0.3;
  for (const ControlEvent& event : events) {
    take(event);
    previous_ = event;
  }
  if (undecided_ && now - undecided_->at > longestPause) {
    learn(undecided_->control);
  }
}

void ControlLearner::take(const ControlEvent& event) {
  constexpr double longestGap = 0.02;
  // Many devices use these numbers for plain knobs and buttons, so only a pair proves a fine half.
  const bool mayBeFine = isControllerIn(event.control, 32, 63);
  const bool mayChooseParameter = isControllerIn(event.control, 98, 101);  // For NRPN and RPN.
  const Control coarse{event.control.kind, event.control.channel, event.control.number - 32};
  const bool paired =
      mayBeFine && previous_.control == coarse && event.at - previous_.at < longestGap;
  // A button, which sends only 0 and 1, may be pressed by chance while that other control moves.
  if (paired && event.value > 0 && event.value < 1) {
    fineHalves_.insert(event.control);
  }
  if (event.value <= 0) {
    return;  // Learn waits for a key that is pressed, not for one that is released.
  }
  if (paired || fineHalves_.contains(event.control)) {
    learn(coarse);
  } else if (mayBeFine || mayChooseParameter) {
    undecided_ = event;
  } else {
    learn(event.control);
  }
}

void ControlLearner::learn(const Control& control) {
  lastMoved_ = control;
  moves_ = moves_ % 1'000'000 + 1;
  undecided_.reset();
}

}  // namespace spindrift
