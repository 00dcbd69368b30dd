// X11 needs nothing beyond GLFW. On Wayland a window has no position, and a swap that waits for the
// display waits for as long as the window is hidden. So this asks the compositor itself for both.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <poll.h>

#include "base/stopwatch.hpp"
#include "ui/shell/monitors.hpp"
#include "ui/shell/native_window.hpp"
#include "ui/shell/wayland.hpp"

namespace spindrift::ui {

namespace {

/// A compositor that takes longer than this to ask for the next frame is not showing the window.
constexpr double longestRefresh = 0.05;

/// Calls a function of GLFW's for Wayland or for X11, which only some builds of its library have.
/// Returns null on the other of the two.
template <class Result, class... Arguments>
Result* fromGlfw(const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<Result* (*)(Arguments...)>(dlsym(RTLD_DEFAULT, name));
  return function != nullptr ? function(arguments...) : nullptr;
}

}  // namespace

/// Its events have a queue of their own, so that they do not wake an idle window.
struct NativeWindow::State {
  wl_display* display;
  wl_surface* surface;
  WaylandObject<wl_event_queue> queue{wl_display_create_queue(display), wl_event_queue_destroy};
  WaylandObject<wl_callback> frame{nullptr, wl_callback_destroy};
  Stopwatch sinceFrame{};
  bool shown = true;
  bool waits = false;

  static State& of(void* self) { return *static_cast<State*>(self); }

  /// Asks to be told when the picture after the next one is due.
  void requestFrame() {
    static constexpr wl_callback_listener listener{[](void* self, wl_callback*, std::uint32_t) {
      of(self).shown = of(self).sinceFrame.seconds() < longestRefresh;
      of(self).frame.reset();
    }};
    frame.reset(wl_surface_frame(surface));
    wl_proxy_set_queue(reinterpret_cast<wl_proxy*>(frame.get()), queue.get());
    wl_callback_add_listener(frame.get(), &listener, this);
    sinceFrame.lap();
  }

  /// Handles this queue's events, waiting up to `milliseconds` for one.
  void dispatch(int milliseconds) const {
    if (wl_display_prepare_read_queue(display, queue.get()) == 0) {
      wl_display_flush(display);
      pollfd socket{wl_display_get_fd(display), POLLIN, 0};
      poll(&socket, 1, milliseconds) > 0 ? void(wl_display_read_events(display))
                                         : wl_display_cancel_read(display);
    }
    wl_display_dispatch_queue_pending(display, queue.get());
  }

  void prepareSwap() {
    dispatch(0);
    while (waits && shown && frame && sinceFrame.seconds() < longestRefresh) {
      dispatch(5);
    }
    if (!frame) {
      requestFrame();
    }
  }
};

NativeWindow::NativeWindow(GLFWwindow* handle) : handle_(handle) {
  if (auto* display = fromGlfw<wl_display>("glfwGetWaylandDisplay")) {
    state_ = std::make_unique<State>(
        State{display, fromGlfw<wl_surface>("glfwGetWaylandWindow", handle)});
  }
}

NativeWindow::~NativeWindow() = default;

void NativeWindow::setWaitsForDisplay(bool waits) {
  glfwSwapInterval(waits && !state_ ? 1 : 0);
  if (state_) {
    state_->waits = waits;
  }
}

void NativeWindow::swap() {
  if (state_) {
    state_->prepareSwap();
  }
  glfwSwapBuffers(handle_);
}

GLFWmonitor* NativeWindow::monitor() {
  if (!state_) {
    return monitorOf(handle_);
  }
  const std::set<const wl_output*> outputs =
      outputsAt(state_->display, state_->surface, placementOf(handle_).size / 2);
  for (GLFWmonitor* each : monitors()) {
    if (outputs.contains(fromGlfw<wl_output>("glfwGetWaylandMonitor", each))) {
      return each;
    }
  }
  return glfwGetPrimaryMonitor();
}

std::uintptr_t NativeWindow::systemId() const {
  return reinterpret_cast<std::uintptr_t>(fromGlfw<void>("glfwGetX11Window", handle_));
}

void NativeWindow::handleEvents(double seconds, const std::function<void()>& /*whileHeld*/) {
  seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
}

}  // namespace spindrift::ui
