#pragma once

#include <map>

#include "gpu/shader_source.hpp"

namespace spindrift::gpu {

/// The image units that the passes declare.
enum ImageUnit : GLuint {
  sumsUnit,
  carriesUnit,
  canvasUnit,
  floatsUnit,
  glowLevelUnit,
  motionsUnit,
  livesUnit
};

/// Compiles each variant when it is first used, and keeps the most recent.
class Programs {
 public:
  Programs() = default;
  Programs(const Programs&) = delete;
  Programs& operator=(const Programs&) = delete;
  /// Dear ImGui restores the program in use after drawing, which fails if it has been deleted.
  ~Programs() { glUseProgram(0); }

  void use(const Variant& variant);

  /// Runs a fragment pass over the whole of `target`.
  void fill(const gl::Target& target, const Variant& variant);
  /// The same with the program that is already in use.
  void fill(const gl::Target& target);

 private:
  struct Entry {
    gl::Handle program;
    std::uint64_t lastUse = 0;
  };

  std::map<Variant, Entry> entries_;
  std::uint64_t uses_ = 0;
  gl::Handle noVertices_ = gl::makeVertexArray();
};

/// A uniform block of `Count` values at a fixed binding.
template <class Block, GLuint Binding, std::size_t Count = 1>
class Uniforms {
 public:
  void set(std::span<const Block> values) const {
    buffer_.stream(values.data(), values.size_bytes());
    glBindBufferBase(GL_UNIFORM_BUFFER, Binding, buffer_.id());
  }
  void set(const Block& value) const { set(std::span(&value, 1)); }

 private:
  gl::Buffer buffer_{"uniforms", sizeof(Block) * Count};
};

}  // namespace spindrift::gpu
