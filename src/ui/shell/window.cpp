#include "ui/shell/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "base/resources.hpp"
#include "base/stopwatch.hpp"
#include "gl/debug.hpp"
#include "image/decode.hpp"
#include "ui/shell/file_chooser.hpp"
#include "ui/shell/monitors.hpp"

namespace spindrift::ui {

namespace {

[[noreturn]] void giveUp(std::string_view what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  const std::string why = reason != nullptr ? reason : "no reason given";
  glfwTerminate();
  throw Failure("{} ({}); 'spindrift render SCENE -o picture.png' needs no display", what, why);
}

GLFWwindow* createWindow(Size size) {
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, gl::debugging() ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "spindrift");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "spindrift");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "spindrift");
#endif
  // Without compute shaders, OpenGL 3.3 still shows the cpu backend's pictures.
  for (const int major : {4, 3}) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    // A driver may end the program at a reset, unless the context has asked to be told of it.
    for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
      glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
      if (GLFWwindow* handle =
              glfwCreateWindow(size.width, size.height, "Spindrift", nullptr, nullptr)) {
        return handle;
      }
    }
  }
  return nullptr;
}

/// GLFW makes a context only with a window, so this has one that is never shown.
class HiddenContext final : public gl::SharedContext {
 public:
  /// GLFW's hints are still those with which `first` was opened.
  explicit HiddenContext(GLFWwindow* first) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    handle_ = glfwCreateWindow(1, 1, "", nullptr, first);
    if (handle_ == nullptr) {
      throw DriverFailure("the driver gives no second OpenGL context; use --backend cpu");
    }
  }
  ~HiddenContext() override { glfwDestroyWindow(handle_); }

  void setCurrent(bool current) override { glfwMakeContextCurrent(current ? handle_ : nullptr); }

 private:
  GLFWwindow* handle_;
};

}  // namespace

/// If the card that was asked for gives no window, the one that drives the screen is tried.
void Window::open(Size size, const std::optional<gl::Card>& card) {
  if (card) {
    offload_.emplace(*card);
  }
  if (glfwInit() == GLFW_FALSE) {
    giveUp("cannot open the display");
  }
  for (const auto& [flag, monitor] : {std::pair("--monitor", screen_.monitor),
                                      {"--projector-monitor", screen_.projectorMonitor}}) {
    if (const std::size_t count = monitors().size();
        monitor && *monitor >= static_cast<int>(count)) {
      glfwTerminate();
      throw InputError("{} {}: there are {} monitors, numbered from 0", flag, *monitor, count);
    }
  }
  handle_ = createWindow(size);
  if (handle_ == nullptr && !card) {
    giveUp("cannot open a window with OpenGL 3.3");
  }
  if (handle_ == nullptr) {
    glfwTerminate();
    offload_.reset();
    open(size, std::nullopt);
  }
}

Window::Window(Size size, const ScreenOptions& screen, const std::optional<gl::Card>& card)
    : screen_(screen), windowedSize_(size) {
  open(size, card);
  if (screen.monitor) {
    glm::ivec2 corner;
    glfwGetMonitorPos(monitors()[*screen.monitor], &corner.x, &corner.y);
    windowedAt_ += corner;
    glfwSetWindowPos(handle_, windowedAt_.x, windowedAt_.y);
  }
  if (screen.fullscreen) {
    fill(handle_, screen.monitor ? monitors()[*screen.monitor] : glfwGetPrimaryMonitor());
  }
  setUp();
}

void Window::setUp() {
  installCallbacks();
  Image icon = decodeImage(resource("packaging/spindrift.png"));
  const GLFWimage iconImage{icon.size.width, icon.size.height, icon.bytes.data()};
  glfwSetWindowIcon(handle_, 1, &iconImage);
  native_.emplace(handle_);
  glfwMakeContextCurrent(handle_);
  setWaitsForDisplay(true);
  driver_ = gl::loadDriver(glfwGetProcAddress);
}

Window::~Window() {
  native_.reset();
  glfwTerminate();
}

bool Window::reopen() {
  GLFWwindow* fresh = createWindow(windowedSize_);
  if (fresh == nullptr) {
    return false;
  }
  place(fresh, placementOf(handle_));
  native_.reset();
  glfwDestroyWindow(std::exchange(handle_, fresh));
  title_.clear();
  cursor_ = Cursor::arrow;
  setUp();
  return true;
}

std::unique_ptr<gl::SharedContext> Window::makeSharedContext() const {
  return std::make_unique<HiddenContext>(handle_);
}

Desktop Window::desktop() const {
  return {
      .clipboard =
          [] {
            const char* text = glfwGetClipboardString(nullptr);
            return std::string(text != nullptr ? text : "");
          },
      .setClipboard =
          [](const std::string& text) { glfwSetClipboardString(nullptr, text.c_str()); },
      .chooseFile =
          [parent = native_->systemId()](const FileQuery& query, const std::atomic<bool>& stop) {
            return chooseOnDesktop(query, parent, stop);
          }};
}

void Window::hide() { glfwHideWindow(handle_); }

Display Window::display() const {
  Size pixels;
  int units = 0;
  float stated = 1;
  glfwGetFramebufferSize(handle_, &pixels.width, &pixels.height);
  glfwGetWindowSize(handle_, &units, nullptr);
  glfwGetWindowContentScale(handle_, &stated, nullptr);
  if (pixels.area() == 0 || units == 0 || glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) != 0) {
    return {.fullscreen = fullscreen()};
  }
  const float density = static_cast<float>(pixels.width) / static_cast<float>(units);
  // A 4K screen often states no scale, yet needs one.
  const float bySize = std::floor(static_cast<float>(pixels.height) / 1000 * 4) / 4;
  return {pixels, density, std::max({stated, bySize, 1.0F}) / density, fullscreen()};
}

double Window::fastestRate() const {
  // Some drivers ignore the request to wait for the display, and would spin.
  int fastest = 60;
  for (GLFWmonitor* monitor : monitors()) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    fastest = std::max(fastest, mode != nullptr ? mode->refreshRate : 0);
  }
  return !screen_.vsync ? maxFrameRate : driver_.software ? fastest : fastest * 1.5;
}

bool Window::fullscreen() const { return glfwGetWindowMonitor(handle_) != nullptr; }

void Window::toggleFullscreen() {
  if (fullscreen()) {
    glfwSetWindowMonitor(handle_, nullptr, windowedAt_.x, windowedAt_.y, windowedSize_.width,
                         windowedSize_.height, 0);
  } else {
    glfwGetWindowPos(handle_, &windowedAt_.x, &windowedAt_.y);
    glfwGetWindowSize(handle_, &windowedSize_.width, &windowedSize_.height);
    fill(handle_, native_->monitor());
  }
  setWaitsForDisplay(waits_);
}

void Window::setWaitsForDisplay(bool waits) {
  waits_ = waits;
  native_->setWaitsForDisplay(waits && screen_.vsync);
}

void Window::setTitle(const std::string& title) {
  if (title != std::exchange(title_, title)) {
    glfwSetWindowTitle(handle_, title.c_str());
  }
}

bool Window::waitForEvents(double seconds, const std::function<void()>& whileHeld) {
  const Stopwatch watch;
  NativeWindow::handleEvents(seconds, whileHeld);
  return watch.seconds() < seconds;
}

bool Window::takeCloseRequest() {
  const bool asked = glfwWindowShouldClose(handle_) != 0;
  glfwSetWindowShouldClose(handle_, GLFW_FALSE);
  return asked;
}

void Window::swap() { native_->swap(); }

}  // namespace spindrift::ui
