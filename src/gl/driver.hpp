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
  std::int64_t bufferImageTexels = 0;
  int textureSide = 0;

  /// Whether `auto` takes the gpu backend on it.
  [[nodiscard]] bool suitsGpuBackend() const { return computes && !software; }
};

/// Loads GL's functions through `find`, and describes the current context.
Driver loadDriver(void (*(*find)(const char*))());

/// Free memory on the current context's device, or on the host if the driver does not say.
std::uint64_t freeDeviceMemory(const Driver& driver);

}  // namespace spindrift::gl
