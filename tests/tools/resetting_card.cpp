// Preloaded into the program, this makes the driver act like a card that is reset. A reset happens
// whenever the file `resets` grows, and at each read of a picture whose number is in the list
// RESET_AT_PICTURES. Older contexts are then lost, and read as noise. As with Mesa, one that did
// not ask to be told of resets ends the program.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <glad/gl.h>
#include <sys/stat.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

using Function = void (*)();

std::atomic<int> resetsAtPictures = 0;
/// Xvfb's GLX has no robust contexts, so there the request counts.
std::atomic<bool> askedGlfw = false;

template <class Pointer>
Pointer real(const char* name) {
  static const auto find =
      reinterpret_cast<Function (*)(const char*)>(dlsym(RTLD_NEXT, "eglGetProcAddress"));
  return reinterpret_cast<Pointer>(find(name));
}

GLint stateOf(GLenum name) {
  GLint value = 0;
  real<PFNGLGETINTEGERVPROC>("glGetIntegerv")(name, &value);
  return value;
}

/// The restart index, which the program never uses, marks a context with the time it was first
/// seen.
bool isLost() {
  struct stat file {};
  stat("resets", &file);
  const GLint now = 1 + static_cast<GLint>(file.st_size) + resetsAtPictures;
  if (stateOf(GL_PRIMITIVE_RESTART_INDEX) == 0) {
    real<PFNGLPRIMITIVERESTARTINDEXPROC>("glPrimitiveRestartIndex")(now);
  }
  const bool lost = stateOf(GL_PRIMITIVE_RESTART_INDEX) != now;
  if (lost && !askedGlfw &&
      stateOf(GL_RESET_NOTIFICATION_STRATEGY_ARB) != GL_LOSE_CONTEXT_ON_RESET_ARB) {
    std::abort();
  }
  return lost;
}

GLenum resetStatus() { return isLost() ? GL_UNKNOWN_CONTEXT_RESET_ARB : GL_NO_ERROR; }

/// Like Mesa, it reports a reset only to those who ask for the status.
GLenum error() {
  isLost();
  return real<PFNGLGETERRORPROC>("glGetError")();
}

void readBuffer(GLuint buffer, GLintptr offset, GLsizeiptr bytes, void* to) {
  static std::atomic<int> reads = 0;
  const char* list = std::getenv("RESET_AT_PICTURES");
  const std::string numbers = " " + std::string(list != nullptr ? list : "") + " ";
  if (numbers.find(" " + std::to_string(++reads) + " ") != std::string::npos) {
    ++resetsAtPictures;
  }
  real<PFNGLGETNAMEDBUFFERSUBDATAPROC>("glGetNamedBufferSubData")(buffer, offset, bytes, to);
  if (isLost()) {
    std::memset(to, 0x5a, bytes);
  }
}

Function find(const std::string& name) {
  return name == "glGetGraphicsResetStatusARB" ? reinterpret_cast<Function>(resetStatus)
         : name == "glGetError"                ? reinterpret_cast<Function>(error)
         : name == "glGetNamedBufferSubData"   ? reinterpret_cast<Function>(readBuffer)
                                               : real<Function>(name.c_str());
}

}  // namespace

extern "C" Function eglGetProcAddress(const char* name) { return find(name); }
extern "C" Function glfwGetProcAddress(const char* name) { return find(name); }

extern "C" void glfwWindowHint(int hint, int value) {
  if (hint == GLFW_CONTEXT_ROBUSTNESS) {
    askedGlfw = value == GLFW_LOSE_CONTEXT_ON_RESET;
  }
  reinterpret_cast<void (*)(int, int)>(dlsym(RTLD_NEXT, "glfwWindowHint"))(hint, value);
}
