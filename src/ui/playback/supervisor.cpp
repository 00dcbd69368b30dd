#include "ui/playback/supervisor.hpp"

#include "base/system.hpp"
#include "cpu/cpu_device.hpp"
#include "gpu/gpu_device.hpp"
#include "sim/fallback.hpp"

namespace spindrift::ui {

Supervisor::Supervisor(const Hardware& hardware, const std::unique_ptr<gl::SharedContext>& compiler,
                       const std::atomic<bool>& stop, const Scene& scene, View view)
    : hardware_(hardware), compiler_(compiler), stop_(stop), onGpu_(hardware.startsOnGpu()) {
  if (auto reason = unlessGpuFails([&] { startOn(onGpu_, scene, view); })) {
    warning_ = std::move(*reason);
    startOn(false, scene, view);
  }
}

std::unique_ptr<DeviceBackend> Supervisor::makeBackend(bool onGpu) const {
  if (onGpu && hardware_.driver.computes && !compiler_) {
    throw DriverFailure("the driver gives the window no further OpenGL context");
  }
  auto backend = std::make_unique<DeviceBackend>(
      onGpu ? makeGpuDevice(hardware_.driver, compiler_.get()) : makeCpuDevice(hardware_.cpu));
  backend->stopWhen(&stop_);
  return backend;
}

void Supervisor::startOn(bool onGpu, const Scene& scene, View view) {
  std::unique_ptr<DeviceBackend> backend = makeBackend(onGpu);
  playback_ = std::make_unique<Playback>(*backend, scene, view);
  backend_ = std::move(backend);
  onGpu_ = onGpu;
  device_.clear();
}

void Supervisor::switchTo(bool onGpu) {
  std::unique_ptr<DeviceBackend> backend = makeBackend(onGpu);
  playback_->setBackend(*backend);
  backend_ = std::move(backend);
  onGpu_ = onGpu;
  device_.clear();
}

std::optional<std::string> Supervisor::unlessGpuFails(const std::function<void()>& work) const {
  if (onGpu_ && hardware_.fallsBack()) {
    return reasonToLeaveGpu(work);
  }
  work();
  return std::nullopt;
}

void Supervisor::persist(const Controls& controls, const std::function<void()>& work) {
  if (std::optional<std::string> reason = unlessGpuFails(work)) {
    Controls resume = playback_->handOver();
    startOn(false, resume.scene.value(), resume.view);
    warning_ = std::move(*reason);
    resume.pointer = controls.pointer;
    playback_->follow(resume);
    work();
  }
}

Status Supervisor::frame(const Controls& controls) {
  Status status;
  const auto guarded = [&](const auto& work) {
    try {
      work();
      return true;
    } catch (const Interrupted&) {
      playback_->recover(true);
      return true;
    } catch (const std::exception& failure) {
      status.error = failure.what();
      return false;
    }
  };
  const bool switches = controls.onGpu && *controls.onGpu != onGpu_;
  if (switches) {
    guarded([&] { switchTo(*controls.onGpu); });
  }
  if (!guarded([&] { persist(controls, [&] { playback_->follow(controls); }); })) {
    playback_->dropRequests();
  }
  // A switch is reported at once, however slow the next frame is.
  const bool draws = !switches || controls.step || controls.scene;
  if (draws &&
      !guarded([&] { persist(controls, [&] { playback_->advance(controls, status); }); })) {
    status.halted = true;
    status.newPicture = false;
    guarded([&] { playback_->recover(false); });
  }
  if (controls.scene) {
    device_.clear();
  }
  describe(status);
  return status;
}

void Supervisor::describe(Status& status) {
  playback_->describe(status);
  if (device_.empty() || sinceAsked_.seconds() > 2) {
    sinceAsked_.lap();
    device_ = backend_->device();
    mostParticles_ = mostParticles(playback_->simulation());
    if (onGpu_ && hardware_.fallsBack()) {
      mostParticles_ = std::max(mostParticles_, particlesIn(freeHostMemory()));
    }
  }
  status.onGpu = onGpu_;
  status.device = device_;
  status.mostParticles = mostParticles_;
  status.passes = backend_->takeTimes();
  status.warning = std::exchange(warning_, {});
}

}  // namespace spindrift::ui
