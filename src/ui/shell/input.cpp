#include "ui/shell/input.hpp"

namespace spindrift::ui {

std::vector<InputEvent> InputQueue::takeFrame() {
  // A box or a dialog takes the keyboard within this many frames after the click that asked for it.
  constexpr int settlingFrames = 4;
  if (framesToSettle_ > 0) {
    --framesToSettle_;
    return {};
  }
  std::vector<InputEvent> taken;
  while (!events_.empty() && framesToSettle_ == 0 &&
         (taken.empty() || events_.front().index() == taken.front().index())) {
    const InputEvent& event = taken.emplace_back(events_.front());
    events_.pop_front();
    if (std::holds_alternative<KeyEvent>(event) || std::holds_alternative<ButtonEvent>(event)) {
      framesToSettle_ = settlingFrames;
    }
  }
  return taken;
}

}  // namespace spindrift::ui
