#include "ui/shell/monitors.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace spindrift::ui {

std::span<GLFWmonitor*> monitors() {
  int count = 0;
  GLFWmonitor** first = glfwGetMonitors(&count);
  return {first, static_cast<std::size_t>(count)};
}

GLFWmonitor* monitorOf(GLFWwindow* handle) {
  const Placement window = placementOf(handle);
  for (GLFWmonitor* monitor : monitors()) {
    glm::ivec2 corner;
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    const glm::ivec2 center = window.corner + window.size / 2 - corner;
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

Placement placementOf(GLFWwindow* handle) {
  Placement placement{glfwGetWindowMonitor(handle)};
  glfwGetWindowPos(handle, &placement.corner.x, &placement.corner.y);
  glfwGetWindowSize(handle, &placement.size.x, &placement.size.y);
  return placement;
}

void place(GLFWwindow* handle, const Placement& placement) {
  const auto& [filled, corner, size] = placement;
  if (filled != nullptr) {
    fill(handle, filled);
  } else if (size.x > 0 && size.y > 0) {  // On Windows, a minimised window has no size or place.
    glfwSetWindowMonitor(handle, nullptr, corner.x, corner.y, size.x, size.y, 0);
  }
}

}  // namespace spindrift::ui
