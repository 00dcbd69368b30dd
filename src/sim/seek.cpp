#include "sim/seek.hpp"

#include <algorithm>

#include "sim/timeline.hpp"

namespace spindrift {

SeekGoal goalForState(const Scene& scene, std::int64_t tick) {
  return {tick, replayStartFor(scene, tick), tick + 1};
}

SeekGoal goalForPicture(const Scene& scene, std::int64_t tick) {
  const std::int64_t drawFrom = drawStartFor(scene, tick);
  const std::int64_t replayFrom = replayStartFor(scene, drawFrom);
  return {tick, replayFrom, std::max(replayFrom, drawFrom)};
}

SeekStep nextStep(Playhead playhead, const SeekGoal& goal) {
  const bool overshot = playhead.tick > goal.tick;
  const bool farBehind = playhead.tick + 1 < goal.replayFrom;
  const bool trailsIncomplete =
      goal.drawFrom < playhead.drawnFrom && goal.drawFrom <= playhead.tick;
  SeekStep step;
  if (!playhead.started || overshot || farBehind || trailsIncomplete) {
    step.restartAt = goal.replayFrom;
    playhead = Playhead::before(goal.replayFrom);
  }
  step.last = playhead.tick;
  if (playhead.tick + 1 < goal.drawFrom) {
    step.work = SeekStep::Work::step;
    step.last = std::min(goal.drawFrom - 1, playhead.tick + kernel::maxTicksPerPass);
  } else if (playhead.tick < goal.tick) {
    step.work = SeekStep::Work::draw;
    step.last = playhead.tick + 1;
  }
  step.clearsTrails =
      step.restartAt || (step.work == SeekStep::Work::draw && playhead.drawnFrom > playhead.tick);
  return step;
}

}  // namespace spindrift
