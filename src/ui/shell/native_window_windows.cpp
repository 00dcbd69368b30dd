// While a window is moved or resized, or its system menu is open, Windows runs a message loop of
// its own. A timer keeps the frames coming from within that loop.

#include "base/win32.hpp"
// win32.hpp must come before these headers.
#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <timeapi.h>

#include <exception>
#include <utility>

#include "ui/shell/monitors.hpp"
#include "ui/shell/native_window.hpp"

namespace spindrift::ui {

namespace {

constexpr UINT_PTR frameTimer = 1;

const std::function<void()>* drawWhileHeld = nullptr;
std::exception_ptr failureWhileHeld;

/// No exception may pass through the system's code, so a failure waits until the loop has ended.
void CALLBACK onFrameTimer(HWND /*window*/, UINT /*message*/, UINT_PTR /*timer*/, DWORD /*time*/) {
  if (const std::function<void()>* draw = std::exchange(drawWhileHeld, nullptr)) {
    try {
      (*draw)();
      drawWhileHeld = draw;
    } catch (...) {
      failureWhileHeld = std::current_exception();
    }
  }
}

LRESULT CALLBACK onMessage(HWND window, UINT message, WPARAM word, LPARAM data) {
  if (message == WM_ENTERSIZEMOVE || message == WM_ENTERMENULOOP) {
    SetTimer(window, frameTimer, USER_TIMER_MINIMUM, onFrameTimer);
  } else if (message == WM_EXITSIZEMOVE || message == WM_EXITMENULOOP) {
    KillTimer(window, frameTimer);
  } else if (message == WM_NCLBUTTONDOWN && word == HTCAPTION) {
    // Before its loop starts, Windows waits half a second for the mouse to move.
    POINT at{};
    GetCursorPos(&at);
    ScreenToClient(window, &at);
    PostMessageW(window, WM_MOUSEMOVE, 0, MAKELPARAM(at.x, at.y));
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto glfwProcedure = reinterpret_cast<WNDPROC>(GetClassLongPtrW(window, GCLP_WNDPROC));
  return CallWindowProcW(glfwProcedure, window, message, word, data);
}

}  // namespace

/// Makes sleeps exact to a millisecond. They would last at least 15.6 ms, which is a whole frame.
struct NativeWindow::State {
  State() {
    timeBeginPeriod(1);
    // Windows 11 would ignore that while the windows are covered.
    PROCESS_POWER_THROTTLING_STATE never{PROCESS_POWER_THROTTLING_CURRENT_VERSION,
                                         PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION, 0};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
  }
  ~State() { timeEndPeriod(1); }
};

NativeWindow::NativeWindow(GLFWwindow* handle)
    : handle_(handle), state_(std::make_unique<State>()) {
  SetWindowLongPtrW(glfwGetWin32Window(handle), GWLP_WNDPROC,
                    reinterpret_cast<LONG_PTR>(onMessage));
}

NativeWindow::~NativeWindow() = default;

void NativeWindow::setWaitsForDisplay(bool waits) { glfwSwapInterval(waits ? 1 : 0); }

void NativeWindow::swap() { glfwSwapBuffers(handle_); }

GLFWmonitor* NativeWindow::monitor() { return monitorOf(handle_); }

std::uintptr_t NativeWindow::systemId() const {
  return reinterpret_cast<std::uintptr_t>(glfwGetWin32Window(handle_));
}

void NativeWindow::handleEvents(double seconds, const std::function<void()>& whileHeld) {
  drawWhileHeld = &whileHeld;
  seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
  drawWhileHeld = nullptr;
  if (failureWhileHeld) {
    std::rethrow_exception(std::exchange(failureWhileHeld, nullptr));
  }
}

}  // namespace spindrift::ui
