#pragma once

#include "gl/context.hpp"
#include "sim/backend.hpp"

namespace spindrift {

/// Makes a device on the current GL context, which must be current whenever the device is used, and
/// be used for nothing else. Shaders are built in the background on `compiler`, if it is given.
/// Throws a DriverFailure if the driver has no compute shaders.
std::unique_ptr<Device> makeGpuDevice(const gl::Driver& driver,
                                      gl::SharedContext* compiler = nullptr);

inline std::unique_ptr<Backend> makeGpuBackend(const gl::Driver& driver,
                                               gl::SharedContext* compiler = nullptr) {
  return std::make_unique<Backend>(makeGpuDevice(driver, compiler));
}

/// The GL_RGBA8UI or GL_RGBA16UI texture of a picture on that device, top row first. Other contexts
/// may read it after Device::wait().
unsigned textureOf(const Picture& picture);

}  // namespace spindrift
