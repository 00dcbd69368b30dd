#include "gl/driver.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/system.hpp"
#include "gl/debug.hpp"

namespace spindrift::gl {

namespace {

std::string textOf(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

/// Runs a query that answers in KiB, and converts the result to bytes.
std::array<std::int64_t, 4> bytesOf(GLenum query) {
  std::array<GLint, 4> kibibytes{};
  glGetIntegerv(query, kibibytes.data());
  std::array<std::int64_t, 4> bytes{};
  std::ranges::transform(kibibytes, bytes.begin(), [](std::int64_t size) { return size * 1024; });
  return bytes;
}

}  // namespace

Driver loadDriver(void (*(*find)(const char*))()) {
  if (gladLoadGL(find) == 0) {
    throw Failure("cannot load OpenGL's functions");
  }
  Driver driver{textOf(GL_RENDERER), textOf(GL_VENDOR), textOf(GL_VERSION)};
  constexpr std::array softwareNames{"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
  driver.software = std::ranges::any_of(softwareNames, [&](const char* name) {
    return driver.renderer.find(name) != std::string::npos;
  });
  driver.computes = GLAD_GL_VERSION_4_3 != 0 && GLAD_GL_ARB_direct_state_access != 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &driver.textureSide);
  if (driver.computes) {
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &driver.storageBlockBytes);
    listenForMessages();
  }
  if (!driver.software && GLAD_GL_NVX_gpu_memory_info != 0) {
    driver.dedicatedBytes = bytesOf(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX)[0];
  }
  return driver;
}

std::uint64_t freeDeviceMemory(const Driver& driver) {
  std::int64_t bytes = 0;
  if (!driver.software && GLAD_GL_ATI_meminfo != 0) {
    // An integrated card owns only what the firmware reserved. free[2] is shared host memory.
    const std::array<std::int64_t, 4> free = bytesOf(GL_VBO_FREE_MEMORY_ATI);
    bytes = free[0] + std::min(free[2], static_cast<std::int64_t>(freeHostMemory()));
  } else if (!driver.software && GLAD_GL_NVX_gpu_memory_info != 0) {
    bytes = bytesOf(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX)[0];
  }
  return bytes > 0 ? bytes : freeHostMemory();
}

}  // namespace spindrift::gl
