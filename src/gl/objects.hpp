#pragma once

#include <glad/gl.h>

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/size.hpp"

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

/// Throws a Failure if GL has recorded an error.
void throwOnError(std::string_view doing);

Handle makeVertexArray();
Handle makeQuery(GLenum target);

class Buffer {
 public:
  Buffer() = default;
  /// With no data, the buffer is zeroed.
  Buffer(std::string_view label, std::size_t bytes, const void* data = nullptr);

  [[nodiscard]] GLuint id() const { return handle_.id(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Gives the buffer new storage that holds `data`, so that queued work keeps the old.
  void stream(const void* data, std::size_t bytes) const;

 private:
  Handle handle_;
  std::size_t size_ = 0;
};

/// A buffer as shaders' image loads and stores see it.
class BufferImage {
 public:
  BufferImage(const Buffer& buffer, GLenum format);

  void bind(GLuint unit) const;

 private:
  Handle texture_;
  GLenum format_;
};

/// A texture on a framebuffer object of its own.
class Target {
 public:
  Target() = default;
  /// With `layers`, an array texture.
  Target(std::string_view label, Size size, GLenum format, int layers = 0);

  [[nodiscard]] GLuint texture() const { return texture_.id(); }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] GLenum format() const { return format_; }

  void clear() const;
  void drawInto() const;
  void sampleAt(GLuint unit) const { glBindTextureUnit(unit, texture()); }
  void bindImage(GLuint unit, GLenum access = GL_READ_ONLY) const;

 private:
  Handle texture_;
  Handle framebuffer_;
  Size size_;
  GLenum format_ = GL_NONE;
};

struct ShaderSource {
  GLenum stage;
  std::string text;
};

/// Compiles and links, or throws a Failure with the driver's log.
Handle makeProgram(std::string_view label, std::span<const ShaderSource> sources);

}  // namespace spindrift::gl
