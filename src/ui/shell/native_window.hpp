#pragma once

#include <cstdint>
#include <functional>
#include <memory>

struct GLFWmonitor;
struct GLFWwindow;

namespace spindrift::ui {

/// Does for a window what GLFW cannot do right on Wayland or on Windows. Destroy it before the
/// window.
class NativeWindow {
 public:
  explicit NativeWindow(GLFWwindow* handle);
  ~NativeWindow();

  /// These two need the window's context to be current. A window that nobody can see never waits.
  void setWaitsForDisplay(bool waits);
  void swap();

  /// The monitor under the window's centre. Ask right after a swap.
  [[nodiscard]] GLFWmonitor* monitor();

  /// The number by which X11 or Windows knows the window, or 0.
  [[nodiscard]] std::uintptr_t systemId() const;

  /// Handles pending events, waiting up to `seconds` for one. Windows does not return from that
  /// while a title bar or an edge is dragged, so `whileHeld` is then called for each frame.
  static void handleEvents(double seconds, const std::function<void()>& whileHeld);

 private:
  struct State;

  GLFWwindow* handle_;
  std::unique_ptr<State> state_;
};

}  // namespace spindrift::ui
