#include "ui/playback/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.hpp"
#include "sim/foresight.hpp"

namespace spindrift::ui {

namespace {

constexpr double cheapDraw = 0.3;  // Of a tick.
constexpr double sliceSeconds = 0.04;
/// The rest of a frame is for the panel and the swap.
constexpr double shareOfFrame = 0.85;

}  // namespace

Playback::Playback(Backend& backend, const Scene& scene, View view)
    : simulation_(backend, scene, view), unbuilt_(foreseePlans(scene, view, Pace::live)) {}

void Playback::setBackend(Backend& backend) {
  simulation_.setBackend(backend);
  unbuilt_ = foreseePlans(simulation_.scene(), simulation_.view(), Pace::live);
}

void Playback::follow(const Controls& controls) {
  simulation_.setPointer(controls.pointer);
  if (controls.scene) {
    waiting_.scene = controls.scene;
  }
  if (controls.seekTo) {
    waiting_.seekTo = controls.seekTo;
  }
  if (controls.findCountFor) {
    waiting_.findCountFor = controls.findCountFor;
  }
  waiting_.view = controls.view != simulation_.view() ? std::optional(controls.view) : std::nullopt;
  adoptOnceReady();
}

void Playback::adoptOnceReady() {
  if (waiting_.scene || waiting_.view) {
    const View view = waiting_.view.value_or(simulation_.view());
    std::vector<LayerPlan> plans =
        foreseePlans(waiting_.scene ? *waiting_.scene : simulation_.scene(), view, Pace::live);
    const bool ready = simulation_.backend().prepare(plans);
    if (!ready && shown_ != Shown::nothing) {
      return;
    }
    unbuilt_ = ready ? std::nullopt : std::optional(std::move(plans));
    shown_ = std::min(shown_, Shown::older);
    if (waiting_.scene) {
      search_.reset();
      simulation_.setScene(*waiting_.scene);
    }
    simulation_.setView(view);
  }
  const Change change = std::exchange(waiting_, {});
  const Scene& scene = simulation_.scene();
  if (change.findCountFor && !search_) {
    search_.emplace(simulation_, scene, 1000 / *change.findCountFor * shareOfFrame,
                    TimedRun::Rules{tickAt(scene, scene.poster)});
  }
  if (change.seekTo) {
    target_ = tickAt(scene, *change.seekTo);
    seekLength_ = 0;
    // With no tick to take, a seek would draw nothing of an edit.
    if (target_ == 0 || (target_ == simulation_.tick() && shown_ != Shown::current)) {
      simulation_.restart();
    }
  }
}

void Playback::advance(const Controls& controls, Status& status) {
  const double elapsed = clock_.lap();
  if (unbuilt_ && simulation_.backend().prepare(*unbuilt_)) {
    unbuilt_.reset();
  }
  if (search_) {
    searchOn(status);
  } else if (target_) {
    seekOn(status);
  } else if (controls.paused) {
    runOn({controls.step ? 1 : 0}, status);
  } else {
    Pacer::Step step = pacer_.advance(elapsed, real(simulation_.scene().tickRate), mayGlide());
    // Catching up takes a shader of its own, so until that is built the scene runs slow instead.
    step.ticks = unbuilt_ ? std::min<std::int64_t>(step.ticks, 1) : step.ticks;
    runOn(step, status);
    status.speed = pacer_.speed();
  }
}

void Playback::seekOn(Status& status) {
  const Stopwatch watch;
  for (std::int64_t left = 0; (left = simulation_.approach(*target_)) > 0;) {
    seekLength_ = std::max(seekLength_, left);
    simulation_.backend().wait();
    if (watch.seconds() > sliceSeconds) {
      status.progress = 1 - real(left) / real(seekLength_);
      return;
    }
  }
  target_.reset();
  finishPicture(status);
  clock_.lap();
}

/// A frame between ticks is a second draw. On a slow machine it would cost more than it smooths.
bool Playback::mayGlide() const {
  const Scene& scene = simulation_.scene();
  return !unbuilt_ && glides(scene) && drawSeconds_ * real(scene.tickRate) < cheapDraw;
}

void Playback::runOn(Pacer::Step step, Status& status) {
  const bool previews = step.between > 0 || (step.ticks == 0 && shown_ != Shown::current);
  if (step.ticks == 0 && !previews) {
    return;
  }
  const Stopwatch watch;
  if (step.ticks > 0) {
    simulation_.catchUp(step.ticks);
  }
  if (previews) {
    simulation_.preview(step.between);
  }
  finishPicture(status);
  drawSeconds_ =
      std::lerp(drawSeconds_, watch.seconds() / (step.ticks > 0 && previews ? 2 : 1), 0.2);
  status.ticks = step.ticks;
}

/// It waits for the device, so a stopwatch around it times the work and not only its submission.
void Playback::finishPicture(Status& status) {
  simulation_.develop();
  simulation_.backend().wait();
  status.newPicture = true;
  shown_ = Shown::current;
}

void Playback::searchOn(Status& status) {
  const Stopwatch watch;
  while (search_->trying() && !status.newPicture && watch.seconds() < sliceSeconds) {
    search_->advance();
    status.newPicture = search_->hasPicture();
  }
  status.tryingCount = search_->trying();
  if (!status.tryingCount) {
    status.foundCount = search_->best();
    endSearch();
  }
}

void Playback::endSearch() {
  if (search_) {
    const Scene scene = search_->scene();
    search_.reset();
    simulation_.setScene(scene);
  }
}

void Playback::recover(bool resumes) {
  if (resumes) {
    target_ = target_.value_or(simulation_.tick());
    simulation_.restart();
  } else {
    target_.reset();
    unbuilt_.reset();
    shown_ = Shown::current;  // Drawing it again would only fail again.
  }
  endSearch();
}

double Playback::seconds() const {
  return real(target_.value_or(simulation_.tick())) / real(simulation_.scene().tickRate);
}

Controls Playback::handOver() const {
  return {.view = waiting_.view.value_or(simulation_.view()),
          .scene = waiting_.scene.value_or(search_ ? search_->scene() : simulation_.scene()),
          .seekTo = waiting_.seekTo.value_or(std::max(seconds(), 0.0))};
}

void Playback::describe(Status& status) const {
  status.seconds = seconds();
  status.moment = simulation_.momentOf(target_.value_or(simulation_.tick()));
  status.pointer = simulation_.pointer();
  if (target_ && !status.progress) {
    status.progress = 0;
  }
  status.preparing = waiting_.scene || waiting_.view;
  status.memory = memoryNeeded(simulation_.backend(), simulation_.scene(), simulation_.view());
}

}  // namespace spindrift::ui
