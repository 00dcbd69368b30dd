#include "app/engine.hpp"

#include "base/error.hpp"
#include "gpu/gpu_backend.hpp"

namespace spindrift {

std::optional<gl::Device> chosenDevice(const std::vector<gl::Device>& devices,
                                       std::optional<int> index) {
  if (!index) {
    return gl::preferredDevice(devices);
  }
  if (*index >= static_cast<int>(devices.size())) {
    throw InputError("--device {}: there are {} devices, numbered from 0; see 'spindrift info'",
                     *index, devices.size());
  }
  return devices[*index];
}

Engine::Engine(const Options& options, BackendChoice choice) {
  const bool automatic = choice == BackendChoice::automatic;
  if (choice == BackendChoice::gpu ||
      (automatic && (options.device || gl::countHardwareDevices() > 0))) {
    const std::optional<gl::Device> device = chosenDevice(gl::listDevices(), options.device);
    if (!automatic && !device) {
      throw Failure(
          "no OpenGL device was found through EGL; install a driver (such as libegl-mesa0), or use "
          "--backend cpu");
    }
    if (!automatic || (device && device->driver && device->driver->suitsGpuBackend())) {
      backend_ = makeGpuBackend(context_.emplace(device->index).driver());
      return;
    }
  }
  backend_ = makeCpuBackend(options.cpu);
}

}  // namespace spindrift
