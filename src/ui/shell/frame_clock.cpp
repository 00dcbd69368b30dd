#include "ui/shell/frame_clock.hpp"

#include <algorithm>
#include <thread>

namespace spindrift::ui {

bool FrameClock::takeFrame(Demand demand) {
  framesToDraw_ = demand.changing ? settlingFrames : std::max(framesToDraw_ - 1, 0);
  resting_ = !demand.exporting && (!demand.visible || framesToDraw_ == 0);
  return !resting_;
}

void FrameClock::pace(double rate) {
  // Counting from when the last frame was due keeps the mean rate exact, however sleeps overrun.
  frameDueAt_ = std::max(frameDueAt_ + 1 / rate, uptime_.seconds());
  std::this_thread::sleep_for(std::chrono::duration<double>(frameDueAt_ - uptime_.seconds()));
}

}  // namespace spindrift::ui
