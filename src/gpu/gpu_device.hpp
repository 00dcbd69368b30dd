#pragma once

#include "gl/context.hpp"
#include "sim/backend.hpp"

namespace spindrift {

/// A device on the current GL context, which must be current wherever the device is used, and serve
/// nothing else meanwhile. With a `compiler`, it prepares shaders on that context, in the
/// background. A driver without compute shaders is a DriverFailure.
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
