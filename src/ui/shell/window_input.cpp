// How GLFW's callbacks become the editor's events.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <span>
#include <utility>

#include "ui/shell/window.hpp"

namespace spindrift::ui {

namespace {

Window& ownerOf(GLFWwindow* handle) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

/// GLFW names keys by their place on a US keyboard.
int printedKey(int key, int scancode) {
  const char* name = glfwGetKeyName(key, scancode);
  return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : key;
}

int modifierOf(int key) {
  switch (key) {
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return GLFW_MOD_SHIFT;
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL: return GLFW_MOD_CONTROL;
    case GLFW_KEY_LEFT_ALT: return GLFW_MOD_ALT;
    default: return 0;
  }
}

void onKey(GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
  ownerOf(handle).input().push(keyEventOf(key, scancode, action, modifiers));
}

void onCrossing(GLFWwindow* handle, int entered) {
  glm::dvec2 at;
  glfwGetCursorPos(handle, &at.x, &at.y);
  if (entered != 0) {
    ownerOf(handle).input().push(MoveEvent{at});
  } else if (glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_LEFT) == GLFW_RELEASE) {
    ownerOf(handle).input().push(MoveEvent{});
  }
}

}  // namespace

KeyEvent keyEventOf(int key, int scancode, int action, int modifiers) {
  const bool down = action != GLFW_RELEASE;
  // X11 gives the modifiers as they were before the event.
  modifiers = down ? modifiers | modifierOf(key) : modifiers & ~modifierOf(key);
  return {printedKey(key, scancode), down, modifiers, action == GLFW_REPEAT};
}

void Window::installCallbacks() {
  glfwSetWindowUserPointer(handle_, this);
  glfwSetKeyCallback(handle_, onKey);
  glfwSetCursorEnterCallback(handle_, onCrossing);
  glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
    ownerOf(handle).input_.push(TextEvent{character});
  });
  glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
    ownerOf(handle).input_.push(MoveEvent{glm::vec2(x, y)});
  });
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int held) {
    ownerOf(handle).input_.push(ButtonEvent{button, action == GLFW_PRESS, held});
  });
  glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
    ownerOf(handle).input_.push(WheelEvent{{x, y}});
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
    for (const char* path : std::span(paths, count)) {
      ownerOf(handle).drop(path);
    }
  });
}

void Window::setCursor(Cursor cursor) {
  constexpr std::array shapes{GLFW_ARROW_CURSOR, GLFW_IBEAM_CURSOR, GLFW_HRESIZE_CURSOR,
                              GLFW_VRESIZE_CURSOR, GLFW_HAND_CURSOR};
  if (cursor == std::exchange(cursor_, cursor)) {
    return;
  }
  glfwSetInputMode(handle_, GLFW_CURSOR,
                   cursor == Cursor::none ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL);
  if (cursor != Cursor::none) {
    GLFWcursor*& made = cursors_[cursor];
    made = made != nullptr ? made
                           : glfwCreateStandardCursor(shapes.at(static_cast<std::size_t>(cursor)));
    glfwSetCursor(handle_, made);
  }
}

}  // namespace spindrift::ui
