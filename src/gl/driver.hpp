#pragma once

#include <cstdint>
#include <string>

namespace spindrift::gl {

/// What the current context's driver is and can do.
struct Driver {
  std::string renderer;
  std::string vendor;
  std::string version;
  bool software = false;
  bool computes = false;  ///< It has OpenGL 4.3 and ARB_direct_state_access.
  std::int64_t storageBlockBytes = 0;
  std::int64_t dedicatedBytes = 0;  ///< 0 if it has none, or does not say.
  int textureSide = 0;

  /// Whether `auto` takes the gpu backend on it.
  [[nodiscard]] bool suitsGpuBackend() const { return computes && !software; }
};

/// Loads GL's functions through `find`, and describes the current context.
Driver loadDriver(void (*(*find)(const char*))());

/// The memory that the current context can still take: on its card, and what the driver may borrow
/// from the host. The host's, if the driver does not say.
std::uint64_t freeDeviceMemory(const Driver& driver);

}  // namespace spindrift::gl
