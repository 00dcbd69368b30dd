#include "ui/player/supervisor.hpp"

#include <utility>

#include "base/system.hpp"
#include "cpu/cpu_backend.hpp"
#include "gl/debug.hpp"
#include "gpu/gpu_device.hpp"
#include "sim/fallback.hpp"

namespace spindrift::ui {

Supervisor::Supervisor(const Hardware& hardware, const std::unique_ptr<gl::SharedContext>& compiler,
                       const std::atomic<bool>& stop, const Scene& scene, View view)
    : hardware_(hardware), compiler_(compiler), stop_(stop), onGpu_(hardware.startsOnGpu()) {
  runWithCpuFallback(
      onGpu_ && hardware.fallsBack(), [&] { startOn(onGpu_, scene, view); },
      [&](std::string notice) {
        warning_ = std::move(notice);
        onGpu_ = false;
      });
}

std::shared_ptr<Device> Supervisor::makeDevice(bool onGpu) const {
  if (onGpu && hardware_.driver.computes && !compiler_) {
    throw DriverFailure("the driver gives the window no further OpenGL context");
  }
  std::shared_ptr<Device> device =
      onGpu ? makeGpuDevice(hardware_.driver, compiler_.get()) : makeCpuDevice(hardware_.cpu);
  device->stopWhen(&stop_);
  return device;
}

void Supervisor::startOn(bool onGpu, const Scene& scene, View view) {
  std::shared_ptr<Device> device = makeDevice(onGpu);
  playback_ = std::make_unique<Playback>(device, scene, view);
  device_ = std::move(device);
  onGpu_ = onGpu;
  deviceName_.clear();
}

void Supervisor::switchTo(bool onGpu) {
  std::shared_ptr<Device> device = makeDevice(onGpu);
  playback_->setDevice(device);
  device_ = std::move(device);
  onGpu_ = onGpu;
  deviceName_.clear();
}

void Supervisor::withFallback(const PlayerControls& controls, const std::function<void()>& work) {
  std::exception_ptr reset;
  const auto attempt = [&] {
    try {
      work();
    } catch (const gl::ContextLost&) {
      reset = std::current_exception();  // The cpu backend's pictures could not be shown either.
    }
  };
  runWithCpuFallback(onGpu_ && hardware_.fallsBack(), attempt, [&](std::string notice) {
    const PlayerControls resume = playback_->handOver(controls);
    startOn(false, resume.requests.scene.value(), resume.view);
    warning_ = std::move(notice);
    playback_->follow(resume);
  });
  if (reset) {
    std::rethrow_exception(reset);
  }
}

Status Supervisor::frame(const PlayerControls& controls) {
  const Requests& asked = controls.requests;
  Status status{.seek = controls.seek, .revision = controls.revision};
  const auto guarded = [&](const auto& work) {
    try {
      work();
      return true;
    } catch (const Interrupted&) {
      playback_->replay();
      status.newPicture.reset();
      return true;
    } catch (const gl::ContextLost&) {
      throw;
    } catch (const std::exception& failure) {
      status.error = failure.what();
      return false;
    }
  };
  const bool switches = asked.onGpu && *asked.onGpu != onGpu_;
  if (switches) {
    // A scene that is about to be replaced need not fit on the other device.
    const bool startsAnew = asked.scene && asked.seekTo;
    guarded([&] {
      startsAnew ? startOn(*asked.onGpu, Scene(), controls.view) : switchTo(*asked.onGpu);
    });
  }
  if (!guarded([&] { withFallback(controls, [&] { playback_->follow(controls); }); })) {
    playback_->dropRequests();
  }
  // A switch is reported at once, however slow the next frame is.
  const bool draws = !switches || asked.scene;
  if (draws &&
      !guarded([&] { withFallback(controls, [&] { playback_->advance(controls, status); }); })) {
    status.newPicture.reset();
    guarded([&] { playback_->halt(); });
  }
  if (asked.scene) {
    deviceName_.clear();
  }
  if (asked.depthAt) {
    guarded([&] { status.foundDepth = playback_->depthAt(*asked.depthAt); });
  }
  describe(controls, status);
  return status;
}

void Supervisor::describe(const PlayerControls& controls, Status& status) {
  playback_->describe(controls, status);
  if (deviceName_.empty() || sinceAsked_.seconds() > 2) {
    sinceAsked_.lap();
    deviceName_ = device_->description();
    mostParticles_ =
        playback_->mostParticles(onGpu_ && hardware_.fallsBack() ? freeHostMemory() : 0);
  }
  status.onGpu = onGpu_;
  status.device = deviceName_;
  status.mostParticles = mostParticles_;
  status.passes = device_->takeTimes();
  status.warning = std::exchange(warning_, {});
}

}  // namespace spindrift::ui
