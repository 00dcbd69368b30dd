#pragma once

#include "gl/driver.hpp"
#include "sim/backend.hpp"

namespace spindrift {

/// A backend on the current GL context, which must stay current for as long as it lives.
class GpuBackend : public Backend {
 public:
  /// The GL_RGBA8UI or GL_RGBA16UI texture that holds the finished picture, top row first.
  [[nodiscard]] virtual unsigned pictureTexture() const = 0;
};

/// `chunkSlots` caps the particles in one storage buffer; 0 takes the most that the driver allows.
/// A driver without compute shaders is a Failure.
/// `readsAhead` fixes a choice of method that is otherwise timed.
std::unique_ptr<GpuBackend> makeGpuBackend(const gl::Driver& driver, std::uint32_t chunkSlots = 0,
                                           std::optional<bool> readsAhead = {});

}  // namespace spindrift
