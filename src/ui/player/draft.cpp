#include "ui/player/draft.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "scene/count.hpp"
#include "scene/fields.hpp"
#include "sim/shader_keys.hpp"
#include "sim/timeline.hpp"

namespace spindrift::ui {

namespace {

constexpr std::int64_t mostDraws = 8;
constexpr double shareForSteps = 0.4;
/// The draws fill the time that is left, so only this much more shows that the count is too high.
constexpr double overrun = 1.4;

/// After half of the fade time, less than 2% of a trail's light is left.
std::int64_t visibleTrailTicks(const Scene& scene) {
  return std::max<std::int64_t>(std::llround(peakOf(scene.trails.fade) / 2 * real(scene.tickRate)),
                                1);
}

/// The particles of the layers that may be alive between two ticks.
std::int64_t countBetween(const Scene& scene, std::int64_t first, std::int64_t last) {
  std::int64_t count = 0;
  for (const Layer& layer : scene.layers) {
    const Schedule schedule(scene, layer);
    const std::optional<std::int64_t> end = schedule.end();
    const bool isOver = end && *end < first - firstTickOf(scene);
    count += layer.muted || isOver || schedule.waitsAt(last - firstTickOf(scene)) ? 0 : layer.count;
  }
  return count;
}

Scene thinned(const Scene& scene, double share) {
  constexpr double fewest = 1000;
  const double count = std::max(real(sharedCount(scene)) * share, fewest);
  return count < real(sharedCount(scene)) ? withCount(scene, std::llround(count)) : scene;
}

}  // namespace

bool Draft::replay(const Renderer& live, const Still::Subject& subject) {
  constexpr std::int64_t ticksWorthADraw = 5;
  const Stopwatch watch;
  const Scene& whole = *subject.scene;
  if (hasFields(whole) || std::ranges::any_of(whole.layers, emitsVideo, &Layer::emitter)) {
    return false;
  }
  const std::int64_t trailStart = subject.tick - visibleTrailTicks(whole);
  const std::int64_t drawFrom = std::max(trailStart, replayStartFor(whole, trailStart));
  if (drawFrom >= subject.tick) {
    return false;  // The exact picture of the first tick is as quick.
  }
  const std::int64_t first = replayStartFor(whole, drawFrom);
  const double work = real(countBetween(whole, first, subject.tick) + 1) *
                      real(subject.tick - first + mostDraws * ticksWorthADraw);
  const Scene scene = thinned(whole, limits_.particleTicks / work);
  // A small layer may be left with too few particles to loop.
  if (!loopError(scene).empty() || !hasRoomBeside(live, scene, subject.view) ||
      !device_->prepare(shaderKeysOf(scene, subject.view, Pace::live))) {
    return false;
  }
  if (!renderer_) {
    renderer_ = std::make_unique<Renderer>(device_, scene, subject.view, nullptr, &live.simulation);
  }
  Simulation& simulation = renderer_->simulation;
  simulation.restart();
  simulation.setScene(scene, &live.simulation);
  simulation.setView(subject.view);
  renderer_->replayWith(subject.pointer, subject.recording);

  const Stopwatch stepping;
  const bool inTime = stepTo(drawFrom);
  const double stepSeconds = stepping.seconds();
  if (inTime) {
    drawTo(subject.tick, watch);
    renderer_->finishPicture(Fidelity::draft);
  }
  const double room =
      limits_.seconds * std::min(shareForSteps / stepSeconds, overrun / watch.seconds());
  if (room < 1 || limits_.particleTicks < work) {
    limits_.particleTicks = std::min(limits_.particleTicks, work) * std::clamp(room, 0.25, 2.0);
  }
  return inTime;
}

bool Draft::stepTo(std::int64_t tick) {
  const Stopwatch watch;
  while (renderer_->simulation.approach(tick, Simulation::Want::state) > 0) {
    renderer_->backend().wait();
    if (watch.seconds() > limits_.seconds) {
      return false;
    }
  }
  return true;
}

/// The time of each draw decides how many more there are.
void Draft::drawTo(std::int64_t tick, const Stopwatch& watch) {
  Simulation& simulation = renderer_->simulation;
  for (std::int64_t draws = mostDraws; simulation.tick() < tick;) {
    const Stopwatch drawing;
    simulation.catchUp(divideUp(tick - simulation.tick(), draws));
    renderer_->backend().wait();
    const double affordable = (limits_.seconds - watch.seconds()) / drawing.seconds();
    draws = std::llround(std::max(std::min(affordable, real(draws - 1)), 1.0));
  }
}

void redrawRoughly(Renderer& renderer) {
  renderer.simulation.preview(0, visibleTrailTicks(renderer.simulation.scene()));
  renderer.finishPicture(Fidelity::draft);
}

}  // namespace spindrift::ui
