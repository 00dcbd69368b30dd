#include "ui/shell/projector.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>

#include "base/error.hpp"
#include "ui/shell/monitors.hpp"

namespace spindrift::ui {

namespace {

constexpr Size windowedSize{1280, 720};

}  // namespace

Projector::Projector(Window& first, const ScreenOptions& screen)
    : first_(first), size_(windowedSize) {
  glfwWindowHint(GLFW_VISIBLE, GLFW_TRUE);
  glfwWindowHint(GLFW_FOCUS_ON_SHOW, GLFW_FALSE);
  handle_ = glfwCreateWindow(windowedSize.width, windowedSize.height, "Spindrift projector",
                             nullptr, first.handle());
  if (handle_ == nullptr) {
    throw Failure("the driver gives no second window");
  }
  glfwSetInputMode(handle_, GLFW_CURSOR, GLFW_CURSOR_HIDDEN);
  glfwSetWindowUserPointer(handle_, this);
  glfwSetKeyCallback(handle_,
                     [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
                       static_cast<Projector*>(glfwGetWindowUserPointer(handle))
                           ->takeKey(keyEventOf(key, scancode, action, modifiers));
                     });
  const std::span<GLFWmonitor*> screens = monitors();
  if (screen.projectorMonitor && *screen.projectorMonitor < std::ssize(screens)) {
    fill(handle_, screens[*screen.projectorMonitor]);
  }
  // Two windows that each wait for the display would halve the rate, and the audience sees this
  // one.
  glfwMakeContextCurrent(handle_);
  native_.emplace(handle_).setWaitsForDisplay(screen.vsync);
  glGenFramebuffers(1, &reader_);
  glfwMakeContextCurrent(first.handle());
  first.setWaitsForDisplay(false);
}

Projector::~Projector() {
  native_.reset();
  glfwDestroyWindow(handle_);
  first_.setWaitsForDisplay(true);
}

Size Projector::size() {
  Size pixels;
  glfwGetFramebufferSize(handle_, &pixels.width, &pixels.height);
  if (pixels.area() > 0) {
    size_ = {std::min(pixels.width, maxOutputSide), std::min(pixels.height, maxOutputSide)};
  }
  return size_;
}

bool Projector::closed() const { return glfwWindowShouldClose(handle_) != 0; }

void Projector::takeKey(const KeyEvent& event) {
  const bool fills = glfwGetWindowMonitor(handle_) != nullptr;
  if (event.key != GLFW_KEY_F && event.key != GLFW_KEY_F11 && event.key != GLFW_KEY_ESCAPE) {
    first_.input().push(event);
  } else if (event.down && !event.repeated && fills) {
    glfwSetWindowMonitor(handle_, nullptr, windowedAt_.x, windowedAt_.y, windowedSize.width,
                         windowedSize.height, 0);
  } else if (event.down && !event.repeated && event.key != GLFW_KEY_ESCAPE) {
    wantsToFill_ = true;
  }
}

void Projector::present(const Texture& drawing) {
  const Size size = drawing.size();
  GLsync drawn = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush();
  glfwMakeContextCurrent(handle_);
  glWaitSync(drawn, 0, GL_TIMEOUT_IGNORED);
  glDeleteSync(drawn);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, reader_);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, drawing.id(), 0);
  glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  GLsync read = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  native_->swap();
  glfwMakeContextCurrent(first_.handle());
  glWaitSync(read, 0, GL_TIMEOUT_IGNORED);
  glDeleteSync(read);
  if (std::exchange(wantsToFill_, false)) {
    glfwGetWindowPos(handle_, &windowedAt_.x, &windowedAt_.y);
    fill(handle_, native_->monitor());
  }
}

}  // namespace spindrift::ui
