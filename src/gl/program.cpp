#include "gl/program.hpp"

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace spindrift::gl {

namespace {

template <class GetLog>
std::string logOf(GLuint id, GetLog getLog) {
  std::array<char, 1024> log{};
  getLog(id, log.size(), nullptr, log.data());
  return std::string(trimmed(log.data()));
}

Handle compile(std::string_view label, const ShaderSource& source) {
  Handle shader(glCreateShader(source.stage), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.text.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    throwIfReset();
    // The last line of an assembled shader maps the log's file numbers to names.
    const std::string_view lines = trimmed(source.text);
    throw DriverFailure("the driver cannot compile {}:\n{}\n{}", label,
                        logOf(shader.id(), glGetShaderInfoLog),
                        lines.substr(lines.rfind('\n') + 1));
  }
  return shader;
}

}  // namespace

Handle makeProgram(std::string_view label, std::span<const ShaderSource> sources) {
  Handle program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
  if (glObjectLabel != nullptr) {  // The window also runs on OpenGL 3.3.
    glObjectLabel(GL_PROGRAM, program.id(), static_cast<GLsizei>(label.size()), label.data());
  }
  for (const ShaderSource& source : sources) {
    glAttachShader(program.id(), compile(label, source).id());
  }
  glLinkProgram(program.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    throwIfReset();
    throw DriverFailure("the driver cannot link {}:\n{}", label,
                        logOf(program.id(), glGetProgramInfoLog));
  }
  return program;
}

}  // namespace spindrift::gl
