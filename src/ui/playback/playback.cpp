#include "ui/playback/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.hpp"
#include "base/system.hpp"
#include "scene/count.hpp"
#include "sim/shader_keys.hpp"

namespace spindrift::ui {

namespace {

constexpr double cheapDraw = 0.3;  // Of a tick.
/// The rest of a frame is for the panel and the swap.
constexpr double shareOfFrame = 0.85;

std::shared_ptr<Checkpoints> makeCheckpoints() {
  constexpr std::uint64_t mostBytes = std::uint64_t{1} << 31;
  return std::make_shared<Checkpoints>(std::min(freeHostMemory() / 8, mostBytes));
}

}  // namespace

Playback::Playback(std::shared_ptr<Device> device, const Scene& scene, const View& view)
    : device_(std::move(device)),
      scene_(std::make_shared<Scene>(scene)),
      view_(view),
      live_(std::make_unique<Run>(device_, scene, view, makeCheckpoints())),
      unbuilt_(shaderKeysOf(scene, view, Pace::live)) {}

void Playback::setDevice(std::shared_ptr<Device> device) {
  dropStill();
  live_->moveTo(device);
  device_ = std::move(device);
  unbuilt_ = shaderKeysOf(*scene_, view_, Pace::live);
  halted_ = false;
}

void Playback::follow(const Controls& controls) {
  const Requests& asked = controls.requests;
  if (asked.scene) {
    waiting_.scene = asked.scene;
  }
  if (asked.seekTo) {
    waiting_.seekTo = asked.seekTo;
  }
  if (asked.skipGap) {
    clock_.lap();
  }
  if (asked.findCountFor) {
    waiting_.findCountFor = asked.findCountFor;
  }
  waitingView_ = controls.view != view_ ? std::optional(controls.view) : std::nullopt;
  halted_ = halted_ && controls.paused && !waiting_.any() && !waitingView_;
  adoptOnceReady(controls.paused);
}

void Playback::dropRequests() {
  waiting_ = {};
  waitingView_.reset();
}

void Playback::adoptOnceReady(bool paused) {
  if (waiting_.scene || waitingView_) {
    onlyEdited_ = onlyEdited_ || !target_;
    const View view = waitingView_.value_or(view_);
    std::vector<LayerPlan> plans =
        shaderKeysOf(waiting_.scene ? *waiting_.scene : *scene_, view, Pace::live);
    const bool ready = device_->prepare(plans);
    if (!ready && shown_ != Shown::nothing) {
      return;
    }
    unbuilt_ = ready ? std::nullopt : std::optional(std::move(plans));
    shown_ = std::min(shown_, Shown::older);
    if (still_ && still_->borrows()) {
      dropStill();
    }
    if (waiting_.scene) {
      adoptScene(*waiting_.scene, paused);
    }
    live().setView(view);
    view_ = view;
    if (paused) {
      target_ = tick();
    }
  }
  waitingView_.reset();
  const Requests asked = std::exchange(waiting_, {});
  if (asked.findCountFor && !search_) {
    dropStill();
    live().setView(view_);
    search_.emplace(live(), *scene_, 1000 / *asked.findCountFor * shareOfFrame,
                    FrameBenchmark::Rules{tickAt(*scene_, scene_->poster)});
  }
  if (asked.seekTo) {
    target_ = tickAt(*scene_, *asked.seekTo);
    onlyEdited_ = false;
  }
}

void Playback::adoptScene(Scene scene, bool paused) {
  if (totalCount(scene) > totalCount(*scene_)) {
    dropStill();  // There may no longer be room for both.
  }
  const double now = seconds();
  search_.reset();
  live().setScene(scene);
  scene_ = std::make_shared<Scene>(std::move(scene));
  replayed_ = false;
  if (paused || target_) {
    target_ = tickAt(*scene_, now);
  }
}

void Playback::dropStill() {
  if (still_ && still_->borrows()) {
    replayed_ = false;
  }
  still_.reset();
}

void Playback::advance(const Controls& controls, Status& status) {
  const double elapsed = clock_.lap();
  if (unbuilt_ && device_->prepare(*unbuilt_)) {
    unbuilt_.reset();
  }
  if (search_) {
    searchOn(status);
  } else if (controls.paused) {
    showPaused(controls, status);
  } else {
    resume(controls);
    play(controls, elapsed, status);
  }
}

Still::Subject Playback::subjectOf(const Controls& controls) const {
  return {scene_, croppedToFrame(view_), tick(), controls.fixedPointer, controls.performance};
}

/// The live picture shows what lies around the frame, and is brought up to date after the still.
bool Playback::owesSurround() const { return target_ && view_.frame && !still_->borrows(); }

void Playback::showPaused(const Controls& controls, Status& status) {
  if (halted_) {
    return;
  }
  const Still::Subject subject = subjectOf(controls);
  if (!still_) {
    still_.emplace(device_, *live_, subject);
  }
  if (still_->borrows()) {
    target_ = subject.tick;
  }
  if (!still_->shows(subject)) {
    status.progress = still_->approach(subject);
    if (!status.progress) {
      status.newPicture = {PictureKind::still, still_->run().simulation.view()};
      stillShown_ = true;
      shown_ = std::max(shown_, Shown::older);
    }
  } else if (owesSurround()) {
    seekOn(controls, status);
  }
}

/// If the still's particles are where the live ones have yet to go, they take their place.
/// Play does not wait for the replay of an edit, which is then a live one.
void Playback::resume(const Controls& controls) {
  if (still_ && target_ && still_->shows(subjectOf(controls))) {
    if (!still_->borrows()) {
      live_ = still_->takeRun();
    }
    target_.reset();
  } else if (onlyEdited_ && target_ == live().tick()) {
    target_.reset();
  }
  onlyEdited_ = false;
  dropStill();
  if (live().view() != view_) {
    live().setView(view_);
  }
}

/// The time to play: that which has passed, but more or less while the picture strays from the
/// song.
double Playback::inStepWithSong(const Controls& controls, double elapsed) const {
  const std::shared_ptr<const SongPlayer> loudspeaker = controls.loudspeaker.lock();
  if (!loudspeaker || !loudspeaker->error().empty()) {
    return elapsed;
  }
  const double lag = loudspeaker->position() - scene_->audio.start - (seconds() + elapsed);
  const double unseen = 1 / real(scene_->tickRate);
  return std::max(elapsed + (lag - std::clamp(lag, -unseen, unseen)) / 2, 0.0);
}

void Playback::play(const Controls& controls, double elapsed, Status& status) {
  Pacer::Step step;
  if (!target_) {
    step =
        pacer_.advance(inStepWithSong(controls, elapsed), real(scene_->tickRate), mayInterpolate());
    // Catching up takes a shader of its own, so until that is built the scene runs slow instead.
    step.ticks = unbuilt_ ? std::min<std::int64_t>(step.ticks, 1) : step.ticks;
    if (controls.loop && step.ticks > 0 &&
        tick() + step.ticks >= tickAt(*scene_, controls.loop->to)) {
      target_ = tickAt(*scene_, controls.loop->from);
      status.lapped = true;
    }
  }
  if (target_) {
    status.progress = seekOn(controls, status);
    clock_.lap();
  } else {
    live().setPointer(controls.fixedPointer ? controls.fixedPointer : controls.hand);
    live().setPointerRecording(nullptr);
    status.byHand = controls.hand && !controls.fixedPointer;
    status.speed = pacer_.speed();
    if (controls.feed && step.ticks > 0) {
      controls.feed->latch(live().momentOf(tick() + step.ticks).seconds);
    }
    runOn(step, status);
  }
  stillShown_ = stillShown_ && !status.newPicture;
}

std::optional<double> Playback::seekOn(const Controls& controls, Status& status) {
  if (!replayed_ || performance_ != controls.performance) {
    live().restart();
  }
  replayed_ = true;
  performance_ = controls.performance;
  live_->replayWith(controls.fixedPointer, performance_);
  const std::optional<double> progress = live_->approach(tick());
  if (!progress) {
    target_.reset();
    announceLive(status);
  }
  return progress;
}

/// A frame between ticks is a second draw. On a slow machine it would cost more than it smooths.
bool Playback::mayInterpolate() const {
  return !unbuilt_ && interpolates(*scene_) && drawSeconds_ * real(scene_->tickRate) < cheapDraw;
}

void Playback::runOn(Pacer::Step step, Status& status) {
  const bool previews = step.between > 0 || (step.ticks == 0 && shown_ != Shown::current);
  if (step.ticks == 0 && !previews) {
    return;
  }
  const Stopwatch watch;
  replayed_ = false;
  if (step.ticks > 0) {
    live().catchUp(step.ticks);
  }
  if (previews) {
    live().preview(step.between);
  }
  live_->finishPicture();
  announceLive(status);
  drawSeconds_ =
      std::lerp(drawSeconds_, watch.seconds() / (step.ticks > 0 && previews ? 2 : 1), 0.2);
  status.ticks = step.ticks;
}

void Playback::announceLive(Status& status) {
  status.newPicture = {PictureKind::live, view_};
  shown_ = Shown::current;
}

void Playback::searchOn(Status& status) {
  const Stopwatch watch;
  replayed_ = false;
  while (search_->trying() && !status.newPicture && watch.seconds() < reportSeconds) {
    search_->advance();
    if (search_->hasPicture()) {
      announceLive(status);
      stillShown_ = false;
    }
  }
  status.tryingCount = search_->trying();
  if (!status.tryingCount) {
    status.foundCount = search_->best();
    endSearch();
  }
}

void Playback::endSearch() {
  if (search_) {
    search_.reset();
    live().setScene(*scene_);
  }
}

void Playback::recover(bool resumes) {
  dropStill();
  replayed_ = onlyEdited_ = false;
  if (resumes) {
    target_ = tick();
  } else {
    target_.reset();
    unbuilt_.reset();
    shown_ = Shown::current;  // Drawing it again would only fail again.
    halted_ = true;
  }
  endSearch();
}

std::int64_t Playback::tick() const { return target_.value_or(live().tick()); }

double Playback::seconds() const { return real(tick()) / real(scene_->tickRate); }

Controls Playback::handOver(Controls controls) const {
  controls.view = waitingView_.value_or(view_);
  controls.requests = {.scene = waiting_.scene.value_or(*scene_),
                       .seekTo = waiting_.seekTo.value_or(std::max(seconds(), 0.0))};
  return controls;
}

Picture& Playback::picture(PictureKind kind) const {
  return (kind == PictureKind::still ? still_->run() : *live_).backend().finishedPicture();
}

std::int64_t Playback::mostParticles() const {
  return spindrift::mostParticles(live()) +
         (still_ && !still_->borrows() ? sharedCount(*scene_) : 0);
}

void Playback::describe(const Controls& controls, Status& status) const {
  status.tick = tick();
  status.seconds = waiting_.seekTo.value_or(seconds());
  status.pointer =
      status.byHand
          ? live().pointer()
          : controls.fixedPointer.value_or(pointerAt(*scene_, controls.performance.get(), tick()));
  status.preparing = waiting_.scene || waitingView_;
  status.exact =
      controls.paused && !status.preparing && still_ && still_->shows(subjectOf(controls));
  status.resting = halted_ || (status.exact && !owesSurround());
  status.showsStill = stillShown_;
  status.showsLive = !stillShown_ || !target_;
  status.memory = memoryNeeded(live().backend(), live().scene(), view_);
}

}  // namespace spindrift::ui
