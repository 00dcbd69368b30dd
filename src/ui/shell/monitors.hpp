#pragma once

#include <glm/vec2.hpp>
#include <span>

struct GLFWmonitor;
struct GLFWwindow;

namespace spindrift::ui {

std::span<GLFWmonitor*> monitors();
/// The monitor under the window's centre. Wayland does not say where that is.
GLFWmonitor* monitorOf(GLFWwindow* handle);
/// Makes the window fill the monitor.
void fill(GLFWwindow* handle, GLFWmonitor* monitor);

struct Placement {
  GLFWmonitor* filled = nullptr;  ///< Null unless the window fills a monitor.
  glm::ivec2 corner{};
  glm::ivec2 size{};
};

Placement placementOf(GLFWwindow* handle);
void place(GLFWwindow* handle, const Placement& placement);

}  // namespace spindrift::ui
