#pragma once

#include <span>

struct GLFWmonitor;
struct GLFWwindow;

namespace spindrift::ui {

std::span<GLFWmonitor*> monitors();
/// The monitor under the window's centre.
GLFWmonitor* monitorOf(GLFWwindow* handle);
/// Makes the window fill the monitor.
void fill(GLFWwindow* handle, GLFWmonitor* monitor);

}  // namespace spindrift::ui
