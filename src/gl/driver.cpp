#include "gl/driver.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/system.hpp"

namespace spindrift::gl {

namespace {

std::string textOf(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

}  // namespace

Driver loadDriver(void (*(*find)(const char*))()) {
  if (gladLoadGL(find) == 0) {
    throw Failure("cannot load OpenGL's functions");
  }
  Driver driver{textOf(GL_RENDERER), textOf(GL_VENDOR), textOf(GL_VERSION)};
  constexpr std::array softwareNames{"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
  driver.software = std::any_of(softwareNames.begin(), softwareNames.end(), [&](const char* name) {
    return driver.renderer.find(name) != std::string::npos;
  });
  driver.computes = GLAD_GL_VERSION_4_3 != 0 && GLAD_GL_ARB_direct_state_access != 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &driver.textureSide);
  if (driver.computes) {
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &driver.storageBlockBytes);
    glGetInteger64v(GL_MAX_TEXTURE_BUFFER_SIZE, &driver.bufferImageTexels);
  }
  return driver;
}

std::uint64_t freeDeviceMemory(const Driver& driver) {
  std::array<GLint, 4> kibibytes{};
  if (!driver.software && GLAD_GL_NVX_gpu_memory_info != 0) {
    glGetIntegerv(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, kibibytes.data());
  } else if (!driver.software && GLAD_GL_ATI_meminfo != 0) {
    glGetIntegerv(GL_VBO_FREE_MEMORY_ATI, kibibytes.data());
  }
  return kibibytes[0] > 0 ? static_cast<std::uint64_t>(kibibytes[0]) * 1024 : freeHostMemory();
}

}  // namespace spindrift::gl
