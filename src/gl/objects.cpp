#include "gl/objects.hpp"

#include <array>
#include <atomic>

#include "base/error.hpp"

namespace spindrift::gl {

namespace {

std::atomic<int> liveHandles = 0;

void name(GLenum kind, const Handle& handle, std::string_view label) {
  glObjectLabel(kind, handle.id(), static_cast<GLsizei>(label.size()), label.data());
}

template <class GetLog>
std::string logOf(GLuint id, GetLog getLog) {
  std::array<char, 4096> log{};
  getLog(id, log.size(), nullptr, log.data());
  return log.data();
}

Handle compile(std::string_view label, const ShaderSource& source) {
  Handle shader(glCreateShader(source.stage), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.text.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    throw Failure("the driver cannot compile {}:\n{}", label,
                  logOf(shader.id(), glGetShaderInfoLog));
  }
  return shader;
}

Handle makeTexture(GLenum target) {
  GLuint id = 0;
  glCreateTextures(target, 1, &id);
  return {id, [](GLuint old) { glDeleteTextures(1, &old); }};
}

}  // namespace

Handle::Handle(GLuint id, Deleter deleter) : id_(id), deleter_(deleter) { ++liveHandles; }

Handle::~Handle() {
  if (deleter_ != nullptr) {
    deleter_(id_);
    --liveHandles;
  }
}

int Handle::live() { return liveHandles; }

void throwOnError(std::string_view doing) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) {
    throw Failure("the graphics device ran out of memory while {}", doing);
  }
  if (error != GL_NO_ERROR) {
    throw Failure("OpenGL error {:#06x} while {}", error, doing);
  }
}

Handle makeVertexArray() {
  GLuint id = 0;
  glCreateVertexArrays(1, &id);
  return {id, [](GLuint old) { glDeleteVertexArrays(1, &old); }};
}

Handle makeQuery(GLenum target) {
  GLuint id = 0;
  glCreateQueries(target, 1, &id);
  return {id, [](GLuint old) { glDeleteQueries(1, &old); }};
}

Buffer::Buffer(std::string_view label, std::size_t bytes, const void* data) : size_(bytes) {
  GLuint created = 0;
  glCreateBuffers(1, &created);
  handle_ = Handle(created, [](GLuint old) { glDeleteBuffers(1, &old); });
  name(GL_BUFFER, handle_, label);
  glNamedBufferData(id(), static_cast<GLsizeiptr>(bytes), data,
                    data != nullptr ? GL_STATIC_DRAW : GL_DYNAMIC_COPY);
  if (data == nullptr) {
    glClearNamedBufferData(id(), GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, nullptr);
  }
  throwOnError(fmt::format("making room for {}", label));
}

void Buffer::stream(const void* data, std::size_t bytes) const {
  glNamedBufferData(id(), static_cast<GLsizeiptr>(size_), nullptr, GL_STREAM_DRAW);
  glNamedBufferSubData(id(), 0, static_cast<GLsizeiptr>(bytes), data);
}

BufferImage::BufferImage(const Buffer& buffer, GLenum format)
    : texture_(makeTexture(GL_TEXTURE_BUFFER)), format_(format) {
  glTextureBuffer(texture_.id(), format, buffer.id());
}

void BufferImage::bind(GLuint unit) const {
  glBindImageTexture(unit, texture_.id(), 0, GL_FALSE, 0, GL_READ_WRITE, format_);
}

Target::Target(std::string_view label, Size size, GLenum format, int layers)
    : texture_(makeTexture(layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D)),
      size_(size),
      format_(format) {
  GLuint id = texture();
  name(GL_TEXTURE, texture_, label);
  if (layers > 0) {
    glTextureStorage3D(id, 1, format, size.width, size.height, layers);
  } else {
    glTextureStorage2D(id, 1, format, size.width, size.height);
  }
  // An integer texture with the default filters is incomplete, even to texelFetch.
  glTextureParameteri(id, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTextureParameteri(id, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

  glCreateFramebuffers(1, &id);
  framebuffer_ = Handle(id, [](GLuint old) { glDeleteFramebuffers(1, &old); });
  glNamedFramebufferTexture(id, GL_COLOR_ATTACHMENT0, texture(), 0);
  clear();
  throwOnError(fmt::format("making room for {}", label));
}

void Target::clear() const {
  drawInto();
  if (format_ == GL_RGBA32F) {
    glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
  } else {
    glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
  }
}

void Target::bindImage(GLuint unit, GLenum access) const {
  glBindImageTexture(unit, texture(), 0, GL_TRUE, 0, access, format_);
}

void Target::drawInto() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
  glViewport(0, 0, size_.width, size_.height);
}

Handle makeProgram(std::string_view label, std::span<const ShaderSource> sources) {
  Handle program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
  name(GL_PROGRAM, program, label);
  for (const ShaderSource& source : sources) {
    glAttachShader(program.id(), compile(label, source).id());
  }
  glLinkProgram(program.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    throw Failure("the driver cannot link {}:\n{}", label,
                  logOf(program.id(), glGetProgramInfoLog));
  }
  return program;
}

}  // namespace spindrift::gl
