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

}  // namespace

Handle::Handle(GLuint id, Deleter deleter) : id_(id), deleter_(deleter) { ++liveHandles; }

Handle::~Handle() {
  if (deleter_ != nullptr) {
    deleter_(id_);
    --liveHandles;
  }
}

int Handle::live() { return liveHandles; }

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

Buffer::Buffer(std::string_view label, std::size_t bytes, const void* data, GLenum usage)
    : size_(bytes) {
  GLuint created = 0;
  glCreateBuffers(1, &created);
  handle_ = Handle(created, [](GLuint old) { glDeleteBuffers(1, &old); });
  name(GL_BUFFER, handle_, label);
  glNamedBufferData(id(), static_cast<GLsizeiptr>(bytes), data, usage);
  if (data == nullptr) {
    glClearNamedBufferData(id(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
  }
  throwOnError(fmt::format("making room for {}", label));
}

Fence Fence::insert() {
  Fence fence;
  fence.sync_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
  glFlush();
  return fence;
}

bool Fence::passesWithin(double seconds) const {
  return !sync_ || glClientWaitSync(sync_.get(), 0, static_cast<GLuint64>(seconds * 1e9)) !=
                       GL_TIMEOUT_EXPIRED;
}

Target::Target(std::string_view label, Size size, GLenum format, int layers)
    : size_(size), format_(format) {
  GLuint id = 0;
  glCreateTextures(layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, 1, &id);
  texture_ = Handle(id, [](GLuint old) { glDeleteTextures(1, &old); });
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

}  // namespace spindrift::gl
