#include "ui/player/still.hpp"

#include <utility>

#include "scene/audio.hpp"

namespace spindrift::ui {

namespace {

/// A drag asks for a new picture at every frame. Restarting the replay each time would never show
/// one, so it restarts only once the subject has stayed the same for this many seconds.
constexpr double dragPause = 0.12;

std::unique_ptr<Renderer> rendererIfRoom(const std::shared_ptr<Device>& device,
                                         const Renderer& live, const Still::Subject& subject) {
  return hasRoomBeside(live, *subject.scene, subject.view)
             ? std::make_unique<Renderer>(device, *subject.scene, subject.view, live.checkpoints(),
                                          &live.simulation)
             : nullptr;
}

}  // namespace

bool drawAlike(Scene scene, Scene other) {
  scene = withoutPlateLooks(std::move(scene));
  other = withoutPlateLooks(std::move(other));
  scene.description = other.description;
  scene.poster = other.poster;
  scene.duration = other.duration;
  scene.background = other.background;
  scene.look.glow = other.look.glow;
  scene.look.glowSpread = other.look.glowSpread;
  scene.look.dither = other.look.dither;
  scene.look.mirrors = other.look.mirrors;
  if (!followsSound(scene) && controllerSignalsIn(scene).empty()) {
    scene.audio = other.audio;
  }
  return scene == other;
}

Still::Still(const std::shared_ptr<Device>& device, Renderer& live, const Subject& subject)
    : live_(live),
      own_(rendererIfRoom(device, live, subject)),
      renderer_(own_ ? own_.get() : &live) {
  adopt(subject);
}

void Still::adopt(const Subject& subject) {
  Simulation& simulation = renderer_->simulation;
  const bool sameReplay = subject_.scene && subject.view == subject_.view &&
                          subject.recording == subject_.recording &&
                          drawAlike(*subject.scene, *subject_.scene);
  edited_ = edited_ || subject.scene != subject_.scene;
  if (!sameReplay || (edited_ && (!done_ || subject.tick != subject_.tick))) {
    simulation.restart();
    replaySeconds_ = 0;
    edited_ = false;
  }
  if (subject.scene != subject_.scene) {
    simulation.setScene(*subject.scene, &live_.simulation);
  }
  simulation.setView(subject.view);
  renderer_->replayWith(subject.pointer, subject.recording);
  asked_ = subject_ = subject;
  done_ = false;
}

bool Still::replaysQuickly() const { return done_ && replaySeconds_ < reportSeconds; }

void Still::abandon() {
  subject_ = {};
  done_ = false;
}

std::optional<double> Still::approach(const Subject& subject) {
  if (subject != std::exchange(asked_, subject)) {
    sinceAsked_.lap();
  }
  if (subject != subject_ && (done_ || !subject_.scene || sinceAsked_.seconds() > dragPause)) {
    adopt(subject);
  }
  const Stopwatch watch;
  const std::optional<double> progress = renderer_->approach(subject_.tick, Fidelity::exact);
  replaySeconds_ += watch.seconds();
  done_ = !progress;
  return progress;
}

}  // namespace spindrift::ui
