#include "ui/core/transport.hpp"

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "scene/fields.hpp"

namespace spindrift::ui {

KeyCursor Transport::cursorIn(const Scene& scene) const {
  return {momentOf(scene, tickIn(scene)), 1 / real(scene.tickRate)};
}

TimeSpan Transport::workArea(const Scene& scene) const {
  const double length = lengthOf(scene);
  const double frame = std::min(1 / real(scene.tickRate), length);
  const TimeSpan area =
      marked.value_or(TimeSpan{0, scene.audio.song ? length : endOf(scene).value_or(length)});
  const double to = std::clamp(area.to, frame, length);
  return {std::clamp(area.from, 0.0, to - frame), to};
}

void Transport::moveTo(double seconds) {
  seconds_ = std::clamp(seconds, 0.0, maxSeconds);
  seekPending_ = true;
  seek_ = uniqueNumber();
}

void Transport::seek(double seconds) {
  recorder_ = {};
  moveTo(seconds);
}

void Transport::playCued() {
  seek(0);
  seekPending_ = false;
  paused = false;
  endless = true;
  marked.reset();
}

void Transport::scrub(const Scene& scene, double seconds) {
  hasPlayed_ = false;
  hasFields(scene) && seconds > 0 ? moveTo(seconds) : seek(seconds);
}

void Transport::step(const Scene& scene, int frames) {
  paused = true;
  moveTo(real(tickIn(scene) + frames) / real(scene.tickRate));
}

void Transport::markStart(const Scene& scene, double seconds) {
  const double to = workArea(scene).to;
  marked = {seconds, seconds < to ? to : lengthOf(scene)};
  marked = workArea(scene);
  endless = false;
}

void Transport::markEnd(const Scene& scene, double seconds) {
  const double from = workArea(scene).from;
  marked = {seconds > from ? from : 0, seconds};
  marked = workArea(scene);
  endless = false;
}

std::optional<double> Transport::takeSeek() {
  return std::exchange(seekPending_, false) ? std::optional(seconds_) : std::nullopt;
}

void Transport::fillIn(const Scene& scene, PlayerControls& controls) {
  const TimeSpan area = workArea(scene);
  const bool loopsByItself = loopTicksOf(scene) > 0 && area == TimeSpan{0, scene.loop};
  controls.loop = endless || loopsByItself ? std::nullopt : std::optional(area);
  controls.paused = stopped();
  controls.seek = seek_;
  // A seek that is still under way when play resumes needs what the mouse did too.
  controls.recording = hasPlayed_ && !stopped() ? nullptr : mousePathIn(scene);
}

bool Transport::follow(const Scene& scene, const Status& status) {
  if (status.seek != seek_) {
    return false;
  }
  seconds_ = std::max(status.seconds, 0.0);
  hasPlayed_ = status.ticks > 0 || (hasPlayed_ && !stopped());
  recorder_.follow(scene, status);
  return true;
}

}  // namespace spindrift::ui
