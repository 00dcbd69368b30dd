#include "ui/player.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "scene/count.hpp"

namespace spindrift::ui {

namespace {

constexpr double cheapDraw = 0.3;  // Of a tick.
constexpr double sliceSeconds = 0.04;
constexpr std::size_t framesPerTrial = 7;
/// The rest of a frame is for the panel and the swap.
constexpr double shareOfFrame = 0.85;

}  // namespace

Player::Player(gl::Driver driver, CpuOptions cpu, bool onGpu, const Scene& scene, View view)
    : driver_(std::move(driver)),
      cpu_(std::move(cpu)),
      onGpu_(onGpu),
      backend_(makeBackend(onGpu)),
      simulation_(*backend_, scene, view) {}

std::unique_ptr<Backend> Player::makeBackend(bool onGpu) const {
  return onGpu ? makeGpuBackend(driver_) : makeCpuBackend(cpu_);
}

void Player::switchBackend(bool onGpu) {
  try {
    std::unique_ptr<Backend> other = makeBackend(onGpu);
    simulation_.setBackend(*other);
    backend_ = std::move(other);
    onGpu_ = onGpu;
    stale_ = true;
    device_.clear();
  } catch (const Failure& failure) {
    switchError_ = failure.what();
  }
}

void Player::begin(Controls& controls) {
  if (busy()) {
    return;
  }
  if (controls.onGpu != onGpu_) {
    switchBackend(controls.onGpu);
    controls.onGpu = onGpu_;
  }
  // GL calls belong to this thread, and a real GPU works apart from it anyway.
  job_ =
      std::async(onGpu_ ? std::launch::deferred : std::launch::async, &Player::run, this, controls);
  controls = {controls.view, controls.pointer, controls.paused, controls.onGpu};
}

std::optional<Status> Player::collect(double seconds) {
  if (!busy() ||
      job_.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::timeout) {
    return std::nullopt;
  }
  Status status = job_.get();
  if (status.newPicture && onGpu_) {
    picture_.copy(static_cast<GpuBackend&>(*backend_).pictureTexture(), simulation_.view().size);
  } else if (status.newPicture) {
    picture_.upload(backend_->picture(), GL_BGRA);
  }
  return status;
}

Image Player::screenshot() {
  simulation_.develop();
  return backend_->picture();
}

Status Player::run(Controls controls) {
  Status status;
  status.error = std::exchange(switchError_, {});
  const double elapsed = clock_.lap();
  const auto guarded = [&](const auto& work) {
    try {
      work();
      return true;
    } catch (const std::exception& failure) {
      status.error = failure.what();
      return false;
    }
  };
  guarded([&] { apply(controls); });
  if (search_) {
    guarded([&] { search(status); });
  } else if (!guarded([&] { play(controls, elapsed, status); })) {
    status.halted = true;
    target_.reset();
    stale_ = false;
  }
  if (search_ && !status.error.empty()) {
    simulation_.setScene(std::exchange(search_, std::nullopt)->scene);
  }
  describe(status);
  return status;
}

void Player::apply(Controls& controls) {
  simulation_.setPointer(controls.pointer);
  if (controls.scene) {
    search_.reset();
    device_.clear();
    stale_ = true;
    simulation_.setScene(std::move(*controls.scene));
  }
  if (controls.seekTo) {
    target_ = tickAt(simulation_.scene(), *controls.seekTo);
    seekLength_ = 0;
    if (target_ == 0) {
      simulation_.restart();
    }
  }
  if (controls.findCountFor && !search_) {
    search_ = {{1000 / *controls.findCountFor * shareOfFrame, mostParticles(simulation_)},
               simulation_.scene(),
               {}};
  }
  if (controls.view != simulation_.view()) {
    simulation_.setView(controls.view);
    stale_ = true;
  }
}

/// Seeks for a short while, and returns whether it has arrived.
bool Player::approach(std::int64_t tick, Simulation::Want want) {
  const Stopwatch watch;
  for (std::int64_t left = 0; (left = simulation_.approach(tick, want)) > 0;) {
    seekLength_ = std::max(seekLength_, left);
    backend_->wait();
    if (watch.seconds() > sliceSeconds) {
      return false;
    }
  }
  return true;
}

void Player::play(const Controls& controls, double elapsed, Status& status) {
  if (target_) {
    seekOn(controls.paused, status);
  } else if (controls.paused) {
    runOn({controls.step ? 1 : 0}, status);
  } else {
    runOn(pacer_.advance(elapsed, static_cast<double>(simulation_.scene().tickRate), mayGlide()),
          status);
    status.speed = pacer_.speed();
  }
}

void Player::seekOn(bool paused, Status& status) {
  if (!approach(*target_, Simulation::Want::picture)) {
    status.progress =
        1 - static_cast<double>(*target_ - simulation_.tick()) / static_cast<double>(seekLength_);
    return;
  }
  target_.reset();
  clock_.lap();
  if (stale_ && paused) {
    simulation_.preview(0);
  }
  finishPicture(status);
}

/// A frame between ticks is a second draw. On a slow machine it would cost more than it smooths.
bool Player::mayGlide() const {
  const Scene& scene = simulation_.scene();
  return glides(scene) && drawSeconds_ * static_cast<double>(scene.tickRate) < cheapDraw;
}

void Player::runOn(Pacer::Step step, Status& status) {
  const bool previews = step.between > 0 || (step.ticks == 0 && stale_);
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

void Player::finishPicture(Status& status) {
  simulation_.develop();
  status.newPicture = true;
  stale_ = false;
}

/// One slice of the search for the most particles that hold a frame rate.
void Player::search(Status& status) {
  Search& search = search_.value();
  status.tryingCount = search.counts.next();
  if (!status.tryingCount) {
    status.foundCount = search.counts.best();
    simulation_.setScene(search.scene);
    search_.reset();
    return;
  }
  if (sharedCount(simulation_.scene()) != *status.tryingCount) {
    simulation_.setScene(withCount(search.scene, *status.tryingCount));
    simulation_.restart();
  }
  const std::int64_t full = tickAt(search.scene, search.scene.poster);
  if (search.times.count() > 0 || approach(full, Simulation::Want::state)) {
    search.times.measure(simulation_);
    status.newPicture = true;
  }
  if (search.times.count() == framesPerTrial) {
    search.counts.report(std::exchange(search.times, {}).quantile(0.5));
  }
}

void Player::describe(Status& status) {
  const Scene& scene = simulation_.scene();
  const std::int64_t tick = target_.value_or(simulation_.tick());
  status.seconds = static_cast<double>(tick) / static_cast<double>(scene.tickRate);
  status.moment = simulation_.momentOf(tick);
  status.pointer = simulation_.pointer();
  status.stages = backend_->takeTimes();
  status.memory = memoryNeeded(*backend_, scene, simulation_.view());
  // Asking the system takes a moment, so these are refreshed only now and then.
  if (device_.empty() || sinceMemoryCheck_.seconds() > 2) {
    sinceMemoryCheck_.lap();
    device_ = backend_->device();
    mostParticles_ = mostParticles(simulation_);
  }
  status.device = device_;
  status.mostParticles = mostParticles_;
}

}  // namespace spindrift::ui
