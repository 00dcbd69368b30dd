#pragma once

#include <glad/gl.h>

#include <memory>
#include <string_view>
#include <utility>

#include "base/size.hpp"
#include "gl/debug.hpp"

// Move-only GL objects. Each must be destroyed while its context is current.
namespace spindrift::gl {

class Handle {
 public:
  using Deleter = void (*)(GLuint);

  Handle() = default;
  Handle(GLuint id, Deleter deleter);
  Handle(Handle&& other) noexcept { *this = std::move(other); }
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(deleter_, other.deleter_);
    return *this;
  }
  ~Handle();

  [[nodiscard]] GLuint id() const { return id_; }

  /// How many objects exist, for finding leaks.
  static int live();

 private:
  GLuint id_ = 0;
  Deleter deleter_ = nullptr;
};

Handle makeVertexArray();
Handle makeQuery(GLenum target);

class Buffer {
 public:
  Buffer() = default;
  /// With no data, the buffer is zeroed.
  Buffer(std::string_view label, std::size_t bytes, const void* data = nullptr,
         GLenum usage = GL_STATIC_COPY);

  [[nodiscard]] GLuint id() const { return handle_.id(); }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  Handle handle_;
  std::size_t size_ = 0;
};

/// A point in a context's command stream. An empty fence counts as passed.
class Fence {
 public:
  /// Inserts a fence after the current context's commands so far, and flushes them.
  static Fence insert();

  [[nodiscard]] bool passesWithin(double seconds) const;

 private:
  struct Delete {
    void operator()(GLsync sync) const { glDeleteSync(sync); }
  };
  std::unique_ptr<std::remove_pointer_t<GLsync>, Delete> sync_;
};

/// A texture with its own framebuffer object.
class Target {
 public:
  Target() = default;
  /// A positive `layers` makes an array texture.
  Target(std::string_view label, Size size, GLenum format, int layers = 0);

  [[nodiscard]] GLuint texture() const { return texture_.id(); }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] GLenum format() const { return format_; }

  void clear() const;
  void drawInto() const;
  void bindImage(GLuint unit, GLenum access = GL_READ_ONLY) const;

 private:
  Handle texture_;
  Handle framebuffer_;
  Size size_;
  GLenum format_ = GL_NONE;
};

}  // namespace spindrift::gl
