#pragma once

#include <cstdint>
#include <string>

namespace spindrift::gl {

struct Driver {
  std::string renderer;
  std::string vendor;
  std::string version;
  bool software = false;
  bool computes = false;  ///< It has OpenGL 4.3 and ARB_direct_state_access.
  std::int64_t storageBlockBytes = 0;
  std::int64_t dedicatedBytes = 0;  ///< 0 if the card has none, or does not report it.
  int textureSide = 0;

  /// Whether `--backend auto` chooses the GPU with this driver.
  [[nodiscard]] bool suitsGpuBackend() const { return computes && !software; }
};

/// Loads GL's functions through `find`, and describes the current context.
Driver loadDriver(void (*(*find)(const char*))());

/// The memory that the current context can still allocate, on the card or borrowed from the host.
/// If the driver does not report it, this returns the host's free memory.
std::uint64_t freeDeviceMemory(const Driver& driver);

}  // namespace spindrift::gl
