// Windows gives OpenGL only through a window, and only on the card that it picks for the program.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/error.hpp"
#include "gl/card_location.hpp"
#include "gl/debug.hpp"
#include "gl/headless.hpp"

namespace spindrift::gl {

namespace {

GLFWwindow* hiddenWindow(GLFWwindow* shared) {
  GLFWwindow* window = nullptr;
  for (int major = 4; major >= 3 && window == nullptr && glfwInit() == GLFW_TRUE; --major) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debugging() ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    window = glfwCreateWindow(1, 1, "", nullptr, shared);
    glfwDefaultWindowHints();
  }
  if (window == nullptr) {
    throw DriverFailure("the graphics driver gives no OpenGL 3.3 context; use --backend cpu");
  }
  return window;
}

class SharedWindowContext final : public SharedContext {
 public:
  explicit SharedWindowContext(GLFWwindow* first) : window_(hiddenWindow(first)) {}
  ~SharedWindowContext() override { glfwDestroyWindow(window_); }

  void setCurrent(bool current) override { glfwMakeContextCurrent(current ? window_ : nullptr); }

 private:
  GLFWwindow* window_;
};

}  // namespace

std::vector<Card> listCards() {
  try {
    return {{0, HeadlessContext(0).driver(), {.drivesScreen = true}}};
  } catch (const Failure&) {
    return {};
  }
}

/// Only a context could tell the real number, and the caller is about to create one anyway.
int countHardwareCards() { return 1; }

HeadlessContext::HeadlessContext(int /*card*/) : context_(hiddenWindow(nullptr)) {
  glfwMakeContextCurrent(static_cast<GLFWwindow*>(context_));
  driver_ = loadDriver(glfwGetProcAddress);
}

std::unique_ptr<SharedContext> HeadlessContext::makeShared() const {
  return std::make_unique<SharedWindowContext>(static_cast<GLFWwindow*>(context_));
}

HeadlessContext::~HeadlessContext() { glfwDestroyWindow(static_cast<GLFWwindow*>(context_)); }

Offload::Offload(const Card& /*card*/) {}

Offload::~Offload() = default;

}  // namespace spindrift::gl
