#include "gl/debug.hpp"

#include <glad/gl.h>

#include <cstdlib>
#include <mutex>

namespace spindrift::gl {

namespace {

// A driver may call back on a thread of its own.
std::mutex explanationLock;
std::string explanation;

void GLAD_API_PTR onMessage(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                            GLsizei /*length*/, const GLchar* text, const void* /*context*/) {
  if (debugging() && source != GL_DEBUG_SOURCE_APPLICATION) {
    std::fputs(fmt::format("OpenGL: {}\n", text).c_str(), stderr);
  }
  if (type == GL_DEBUG_TYPE_ERROR && source == GL_DEBUG_SOURCE_API) {
    const std::scoped_lock lock(explanationLock);
    explanation = fmt::format(" ({})", text);
  }
}

}  // namespace

bool debugging() { return std::getenv("SPINDRIFT_GL_DEBUG") != nullptr; }

void listenForMessages() {
  glDebugMessageCallback(onMessage, nullptr);
  glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, debugging());
  glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, nullptr, GL_TRUE);
  glEnable(GL_DEBUG_OUTPUT);
  if (debugging()) {
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  }
}

void throwIfReset() {
  if (GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR) {
    throw ContextLost();
  }
}

void throwOnError(std::string_view doing) {
  constexpr GLenum contextLost = 0x0507;  // OpenGL 4.5 names it GL_CONTEXT_LOST.
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) {
    return;
  }
  if (error == contextLost) {
    throw ContextLost();
  }
  throwIfReset();
  const std::scoped_lock lock(explanationLock);
  const std::string why = std::exchange(explanation, {});
  if (error == GL_OUT_OF_MEMORY) {
    throw DriverFailure("the graphics device ran out of memory while {}{}", doing, why);
  }
  throw DriverFailure("OpenGL error {:#06x} while {}{}", error, doing, why);
}

DebugGroup::DebugGroup(std::string_view name) {
  glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, static_cast<GLsizei>(name.size()), name.data());
}

DebugGroup::~DebugGroup() { glPopDebugGroup(); }

}  // namespace spindrift::gl
