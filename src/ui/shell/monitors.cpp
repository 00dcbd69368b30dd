#include "ui/shell/monitors.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <glm/vec2.hpp>

namespace spindrift::ui {

std::span<GLFWmonitor*> monitors() {
  int count = 0;
  GLFWmonitor** first = glfwGetMonitors(&count);
  return {first, static_cast<std::size_t>(count)};
}

GLFWmonitor* monitorOf(GLFWwindow* handle) {
  glm::ivec2 at;
  glm::ivec2 size;
  glfwGetWindowPos(handle, &at.x, &at.y);
  glfwGetWindowSize(handle, &size.x, &size.y);
  for (GLFWmonitor* monitor : monitors()) {
    glm::ivec2 corner;
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    const glm::ivec2 center = at + size / 2 - corner;
    if (mode != nullptr && center.x >= 0 && center.y >= 0 && center.x < mode->width &&
        center.y < mode->height) {
      return monitor;
    }
  }
  return glfwGetPrimaryMonitor();
}

void fill(GLFWwindow* handle, GLFWmonitor* monitor) {
  if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
    glfwSetWindowMonitor(handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
}

}  // namespace spindrift::ui
