#include "ui/player/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.hpp"
#include "scene/audio.hpp"
#include "scene/count.hpp"
#include "sim/picking.hpp"
#include "sim/shader_keys.hpp"

namespace spindrift::ui {

Playback::Playback(std::shared_ptr<Device> device, const Scene& scene, const View& view,
                   Draft::Limits draftLimits)
    : device_(std::move(device)),
      draftLimits_(draftLimits),
      scene_(std::make_shared<Scene>(scene)),
      view_(view),
      live_(std::make_unique<Renderer>(device_, scene, view, makeLiveCheckpoints())),
      unbuilt_(shaderKeysOf(scene, view, Pace::live)) {}

// The changes of state.

void Playback::follow(const PlayerControls& controls) {
  const Requests& asked = controls.requests;
  Requests& pending = pending_.requests;
  if (asked.scene) {
    pending.scene = asked.scene;
  }
  pending.seekTo = asked.seekTo ? asked.seekTo : pending.seekTo;
  pending.warmsUp |= asked.warmsUp;
  pending.findCountFor = asked.findCountFor ? asked.findCountFor : pending.findCountFor;
  pending_.view = controls.view != view_ ? std::optional(controls.view) : std::nullopt;
  if (asked.skipGap) {
    clock_.lap();
  }
  if (is<Halted>() && (!controls.paused || pending.any() || pending_.view)) {
    state_ = Playing();
  }
  if (pending.scene) {
    endSearch();
  }
  controls.paused ? pause() : resume(controls);
  if (adoptChanges()) {
    adoptRequests();
  }
}

void Playback::pause() {
  const auto editsShow = [this](const Scene& scene) {
    return origin_.editedAt >= goalForPicture(scene, tick()).replayFrom;
  };
  if (is<Seeking>()) {
    state_ = Paused{tick(), Paused::Lag::seek};
  } else if (is<Playing>() && origin_.beforeEdits &&
             (editsShow(*scene_) || editsShow(*origin_.beforeEdits))) {
    state_ = Frozen();
    shown_ = scene_->backdrop.file.video ? Shown::stale : shown_;  // Its frame may have lagged.
  } else if (is<Playing>()) {
    state_ = Paused{tick()};
  }
}

void Playback::resume(const PlayerControls& controls) {
  if (is<Frozen>()) {
    state_ = Playing();
  }
  Paused* paused = std::get_if<Paused>(&state_);
  if (paused == nullptr) {
    return;
  }
  // The still's particles may be where the live ones have yet to go, and then take their place.
  if (paused->lag != Paused::Lag::none && still() != nullptr &&
      still()->shows(subjectOf(controls))) {
    if (!still()->borrows()) {
      live_ = still()->takeRenderer();
    }
    origin_ = {};
    paused->lag = Paused::Lag::none;
  }
  const std::int64_t target = paused->tick;
  const bool inPlace = paused->lag != Paused::Lag::seek && live().tick() == target;
  dropStill();
  inPlace ? void(state_ = Playing()) : void(state_ = Seeking{target});
  if (live().view() != view_) {
    live().setView(view_);
  }
}

/// An edit or a new view needs no replay while the scene plays, or while its picture is frozen.
void Playback::seekTo(std::int64_t target, Paused::Lag lag) {
  if (Paused* paused = std::get_if<Paused>(&state_)) {
    paused->tick = target;
    paused->lag = std::max(paused->lag, lag);
  } else if (is<Frozen>()) {
    state_ = Paused{target, lag};
  } else if (is<Seeking>() || lag == Paused::Lag::seek) {
    state_ = Seeking{target};
  }
}

void Playback::askForDraft() {
  if (Paused* paused = std::get_if<Paused>(&state_)) {
    paused->wantsDraft = paused->still == nullptr || !paused->still->replaysQuickly();
  }
}

/// Returns false while a change waits for its shaders.
bool Playback::adoptChanges() {
  std::optional<Scene>& scene = pending_.requests.scene;
  if (is<Frozen>() && scene && drawAlike(*scene, *scene_)) {
    adoptScene(*std::exchange(scene, std::nullopt));
    shown_ = Shown::stale;
  }
  // Another view would clear the frozen picture's trails, so the window scales that picture
  // instead.
  if (!scene && (!pending_.view || is<Frozen>())) {
    return true;
  }
  const View view = pending_.view.value_or(view_);
  std::vector<LayerPlan> plans = shaderKeysOf(scene ? *scene : *scene_, view, Pace::live);
  const bool ready = device_->prepare(plans);
  if (!ready && shown_ != Shown::nothing) {
    return false;
  }
  unbuilt_ = ready ? std::nullopt : std::optional(std::move(plans));
  shown_ = std::min(shown_, Shown::stale);
  // There may no longer be room for the still's particles beside the live ones.
  if (still() != nullptr &&
      (still()->borrows() || (scene && totalCount(*scene) > totalCount(*scene_)))) {
    dropStill();
  }
  const double now = seconds();
  const bool redraws = scene && !drawAlike(*scene, *scene_);
  if (scene) {
    adoptScene(*scene);
  }
  live().setView(view);
  view_ = view;
  scene.reset();
  pending_.view.reset();
  seekTo(tickAt(*scene_, now), Paused::Lag::edit);
  if (redraws) {
    askForDraft();
  }
  return true;
}

void Playback::adoptScene(Scene scene) {
  live().setScene(scene);
  origin_.replayedWith.reset();
  if (!drawAlike(scene, *scene_)) {
    origin_.beforeEdits = origin_.beforeEdits ? origin_.beforeEdits : scene_;
    origin_.editedAt = live().tick();
  }
  scene_ = std::make_shared<Scene>(std::move(scene));
}

void Playback::adoptRequests() {
  constexpr double shareOfFrame = 0.85;  // The rest is for the panel and the swap.
  Requests& pending = pending_.requests;
  if (const auto rate = std::exchange(pending.findCountFor, std::nullopt);
      rate && !is<Searching>()) {
    dropStill();
    live().setView(view_);
    live().setFidelity(Fidelity::draft);
    origin_ = {};
    state_.emplace<Searching>(Searching{
        {live(), *scene_, 1000 / *rate * shareOfFrame, {tickAt(*scene_, scene_->poster)}}});
  }
  if (std::exchange(pending.warmsUp, false)) {
    warmUp();
  }
  if (!pending.seekTo || is<Searching>()) {
    return;
  }
  const std::int64_t target = tickAt(*scene_, *std::exchange(pending.seekTo, std::nullopt));
  if (is<Frozen>() && target == tick() + 1) {
    live().catchUp(1);
    shown_ = Shown::stale;
  } else {
    // The still goes on from where it is, so a short step forwards is quick.
    const bool isShortStep = still() != nullptr && still()->renderer().simulation.isAt(tick()) &&
                             target >= tick() && target - tick() <= kernel::maxTicksPerPass;
    seekTo(target, Paused::Lag::seek);
    if (!isShortStep) {
      askForDraft();
    }
    adoptChanges();  // A view that waited for the frozen picture to end.
  }
}

/// Drivers finish compiling a shader when it first runs. Play uses shaders that a seek does not,
/// and they must not hold up the first frames of a cued scene.
void Playback::warmUp() {
  Scene brief = *scene_;
  brief.prewarm = brief.loop = 0;
  live().setScene(std::move(brief));
  live().restart();
  live().catchUp(2);
  live().preview(0.5);
  live_->finishPicture(Fidelity::live);
  live().setScene(*scene_);
  origin_ = {};
}

void Playback::endSearch() {
  if (is<Searching>()) {
    state_ = Playing();
    live().setScene(*scene_);
  }
}

void Playback::dropStill() {
  if (still() != nullptr) {
    origin_ = still()->borrows() ? Origin() : origin_;
    std::get<Paused>(state_).still.reset();
  }
}

void Playback::replay() {
  const std::int64_t target = tick();
  endSearch();
  origin_ = {};
  state_ = Seeking{target};
}

void Playback::halt() {
  origin_ = {};
  unbuilt_.reset();
  shown_ = Shown::current;  // Drawing it again would only fail again.
  const bool searched = is<Searching>();
  state_ = Halted();
  if (searched) {
    live().setScene(*scene_);
  }
}

void Playback::setDevice(std::shared_ptr<Device> device) {
  dropStill();
  if (Paused* paused = std::get_if<Paused>(&state_)) {
    paused->draft.reset();
  }
  live_->moveTo(device);
  device_ = std::move(device);
  unbuilt_ = shaderKeysOf(*scene_, view_, Pace::live);
  if (is<Halted>()) {
    state_ = Playing();
  } else if (is<Frozen>()) {
    live().preview(0);  // The trails stayed on the other device.
  }
}

// What a frame does in each state.

void Playback::advance(const PlayerControls& controls, Status& status) {
  const double elapsed = clock_.lap();
  if (unbuilt_ && device_->prepare(*unbuilt_)) {
    unbuilt_.reset();
  }
  if (Searching* searching = std::get_if<Searching>(&state_)) {
    search(searching->finder, status);
  } else if (Paused* paused = std::get_if<Paused>(&state_)) {
    showPaused(*paused, controls, status);
  } else if (is<Frozen>() && shown_ != Shown::current) {
    showFrozen(status);
  } else if (!controls.paused && !is<Halted>()) {
    play(controls, elapsed, status);
  }
  if (status.newPicture && !is<Paused>()) {
    stillShown_ = false;
  }
}

void Playback::play(const PlayerControls& controls, double elapsed, Status& status) {
  Pacer::Step step;
  if (is<Playing>()) {
    // The pacer's limits are in real time, whatever the scene's speed.
    const double speed = scene_->cueing.warp->speedAt(seconds());
    step = pacer_.advance(inStepWithSong(controls, elapsed) / speed, real(scene_->tickRate) * speed,
                          mayInterpolate());
    // Catching up takes a shader of its own, so until that is built the scene runs slow instead.
    step.ticks = unbuilt_ ? std::min<std::int64_t>(step.ticks, 1) : step.ticks;
    if (controls.loop && step.ticks > 0 &&
        tick() + step.ticks >= tickAt(*scene_, controls.loop->to)) {
      state_ = Seeking{tickAt(*scene_, controls.loop->from)};
      status.looped = true;
    }
  }
  if (is<Seeking>()) {
    if (status.progress = replayLive(controls, status); !status.progress) {
      state_ = Playing();
    }
    clock_.lap();
    return;
  }
  live().setPointer(controls.fixedPointer ? controls.fixedPointer : controls.mouse);
  live().setPointerRecording(nullptr);
  status.byMouse = controls.mouse && !controls.fixedPointer;
  status.speed = pacer_.speed();
  if (controls.timeMap && step.ticks > 0) {
    controls.timeMap->latch(live().momentOf(tick() + step.ticks).seconds);
  }
  drawLive(step, status);
}

void Playback::showPaused(Paused& paused, const PlayerControls& controls, Status& status) {
  const Still::Subject subject = subjectOf(controls);
  if (std::exchange(paused.wantsDraft, false) && showDraft(paused, subject, status)) {
    status.progress = 0;
    return;
  }
  if (!paused.still) {
    paused.still = std::make_unique<Still>(device_, *live_, subject);
  }
  if (paused.still->borrows()) {
    paused.lag = Paused::Lag::seek;
  }
  if (!paused.still->shows(subject)) {
    if (status.progress = paused.still->approach(subject); !status.progress) {
      paused.showsDraft = false;
      announceStill(paused.still->renderer().simulation.view(), status);
    }
  } else if (surroundLags()) {
    paused.lag = replayLive(controls, status) ? Paused::Lag::seek : Paused::Lag::none;
  }
}

void Playback::showFrozen(Status& status) {
  live().setFidelity(Fidelity::live);
  if (live().awaitBackdrop({tick()}, reportSeconds)) {
    live_->finishPicture(Fidelity::live);
    announceLive(status);
  }
}

bool Playback::showDraft(Paused& paused, const Still::Subject& subject, Status& status) {
  if (!paused.draft) {
    paused.draft = std::make_unique<Draft>(device_, draftLimits_);
  }
  // The still and the live particles are replayed in turn, so one of them is usually in place.
  Renderer* replaying =
      paused.still && !paused.still->borrows() ? &paused.still->renderer() : nullptr;
  paused.showsDraft = paused.draft->replay(*live_, subject);
  if (paused.showsDraft) {
    announceStill(subject.view, status);
  } else if (live().isAt(subject.tick)) {
    redrawRoughly(*live_);
    announceLive(status);
    stillShown_ = false;
  } else if (replaying != nullptr && replaying->simulation.isAt(subject.tick)) {
    replaying->simulation.setScene(*subject.scene, &live());
    redrawRoughly(*replaying);
    announceStill(replaying->simulation.view(), status);
  }
  if (status.newPicture && paused.still) {
    paused.still->abandon();
  }
  return status.newPicture.has_value();
}

void Playback::announceStill(const View& view, Status& status) {
  status.newPicture = {PictureKind::still, view};
  stillShown_ = true;
  shown_ = std::max(shown_, Shown::stale);
}

void Playback::search(CountFinder& finder, Status& status) {
  const Stopwatch watch;
  while (finder.trying() && !status.newPicture && watch.seconds() < reportSeconds) {
    finder.advance();
    if (finder.hasPicture()) {
      announceLive(status);
    }
  }
  if (status.tryingCount = finder.trying(); !status.tryingCount) {
    status.foundCount = finder.best();
    endSearch();
  }
}

/// Works for a while, as Renderer::approach() does.
std::optional<double> Playback::replayLive(const PlayerControls& controls, Status& status) {
  if (origin_.replayedWith != std::optional(controls.recording)) {
    live().restart();
  }
  origin_ = {controls.recording};
  live_->replayWith(controls.fixedPointer, controls.recording);
  const std::optional<double> progress = live_->approach(tick(), Fidelity::live);
  if (!progress) {
    announceLive(status);
  }
  return progress;
}

void Playback::drawLive(Pacer::Step step, Status& status) {
  const bool previews = step.between > 0 || (step.ticks == 0 && shown_ != Shown::current);
  if (step.ticks == 0 && !previews) {
    return;
  }
  const Stopwatch watch;
  origin_.replayedWith.reset();
  if (step.ticks > 0) {
    live().catchUp(step.ticks);
  }
  if (previews) {
    live().preview(step.between);
  }
  live_->finishPicture(Fidelity::live, step.between);
  announceLive(status);
  drawSeconds_ =
      std::lerp(drawSeconds_, watch.seconds() / (step.ticks > 0 && previews ? 2 : 1), 0.2);
  status.ticks = step.ticks;
}

void Playback::announceLive(Status& status) {
  status.newPicture = {PictureKind::live, view_};
  shown_ = Shown::current;
}

/// The time to play: that which has passed at the scene's speed, but more or less while the picture
/// is out of step with the song.
double Playback::inStepWithSong(const PlayerControls& controls, double elapsed) const {
  const std::shared_ptr<const SongPlayer> songPlayer = controls.songPlayer.lock();
  const std::optional<SceneSound> sound = soundOf(*scene_);
  const TimeWarp& warp = *scene_->cueing.warp;
  elapsed *= warp.speedAt(seconds());
  if (!songPlayer || !sound || !songPlayer->error().empty()) {
    return elapsed;
  }
  const double ahead =
      warp.sceneTimeAt(songPlayer->position() - sound->start) - (seconds() + elapsed);
  const double lag = scene_->loop > 0 ? std::remainder(ahead, scene_->loop) : ahead;
  const double unseen = 1 / real(scene_->tickRate);
  return std::max(elapsed + (lag - std::clamp(lag, -unseen, unseen)) / 2, 0.0);
}

/// A frame between ticks is a second draw. On a slow machine it would cost more than it smooths.
bool Playback::mayInterpolate() const {
  constexpr double cheapDraw = 0.3;  // Of a tick.
  return !unbuilt_ && interpolates(*scene_) && drawSeconds_ * real(scene_->tickRate) < cheapDraw;
}

// What it reports.

Still* Playback::still() const {
  return is<Paused>() ? std::get<Paused>(state_).still.get() : nullptr;
}

Still::Subject Playback::subjectOf(const PlayerControls& controls) const {
  return {scene_, croppedToFrame(view_), tick(), controls.fixedPointer, controls.recording};
}

bool Playback::liveLags() const {
  return is<Seeking>() || (is<Paused>() && std::get<Paused>(state_).lag != Paused::Lag::none);
}

/// The live picture shows what lies around the frame, and is brought up to date after the still.
bool Playback::surroundLags() const { return liveLags() && view_.frame && !still()->borrows(); }

std::int64_t Playback::tick() const {
  return is<Seeking>()  ? std::get<Seeking>(state_).tick
         : is<Paused>() ? std::get<Paused>(state_).tick
                        : live().tick();
}

double Playback::seconds() const { return real(tick()) / real(scene_->tickRate); }

PlayerControls Playback::handOver(PlayerControls controls) const {
  controls.view = pending_.view.value_or(view_);
  controls.requests = {.scene = pending_.requests.scene.value_or(*scene_),
                       .seekTo = pending_.requests.seekTo.value_or(std::max(seconds(), 0.0))};
  return controls;
}

Picture& Playback::picture(PictureKind kind) const {
  if (kind == PictureKind::live) {
    return live_->backend().finishedPicture();
  }
  const auto& paused = std::get<Paused>(state_);
  return (paused.showsDraft ? paused.draft->renderer() : paused.still->renderer())
      .backend()
      .finishedPicture();
}

std::int64_t Playback::mostParticles(std::uint64_t spareBytes) const {
  const std::int64_t own = spindrift::mostParticles(live()) +
                           (still() != nullptr && !still()->borrows() ? sharedCount(*scene_) : 0);
  return std::max(own, particlesIn(spareBytes, *scene_));
}

std::optional<double> Playback::depthAt(glm::dvec2 pixel) const {
  return depthShownAt(still() != nullptr ? still()->renderer().simulation : live(), view_, pixel);
}

PlaybackState Playback::stateFor(const PlayerControls& controls) const {
  using enum PlaybackState;
  const bool stillIsDone =
      still() != nullptr && still()->shows(subjectOf(controls)) && !surroundLags();
  return is<Halted>()                                                  ? halted
         : is<Searching>()                                             ? searching
         : pending_.requests.scene || (pending_.view && !is<Frozen>()) ? waitingForShaders
         : is<Playing>()                                               ? playing
         : is<Frozen>() && shown_ == Shown::current                    ? frozen
         : stillIsDone                                                 ? paused
                                                                       : seeking;
}

void Playback::describe(const PlayerControls& controls, Status& status) const {
  status.state = stateFor(controls);
  status.tick = tick();
  status.seconds = pending_.requests.seekTo.value_or(seconds());
  status.pointer =
      status.byMouse
          ? live().pointer()
          : controls.fixedPointer.value_or(pointerAt(*scene_, controls.recording.get(), tick()));
  status.showsStill = stillShown_;
  status.showsLive = !stillShown_ || !liveLags();
  status.memory = memoryNeeded(live().backend(), live().scene(), view_);
}

}  // namespace spindrift::ui
