#pragma once

#include <span>

#include "base/numbers.hpp"
#include "gpu/queue.hpp"
#include "kernel/blocks.hpp"

// The binding points must match the layout qualifiers in shaders/passes.
namespace spindrift::gpu {

enum ImageUnit : GLuint {
  sumsUnit,
  overflowsUnit,
  canvasUnit,
  secondUnit,
  resultUnit,
  backUnit,
  frontUnit
};
enum StorageBinding : GLuint {
  particlesBinding,
  tableBinding,
  tilesBinding,
  quadsBinding,
  cellsBinding,
  eventsBinding,
  distancesBinding
};
enum UniformBinding : GLuint {
  ticksBinding,
  drawingBinding,
  fadingBinding,
  finishBinding,
  batchBinding,
  couplingsBinding,
  obstaclesBinding,
  sweepBinding,
  formulasBinding
};

using kernel::Batch;

// The bytes of a pixel in each kind of target.
constexpr double canvasBytes = 8;
constexpr double gridBytes = 16;
constexpr double sumBytes = 8;
constexpr double plateBytes = 4;

/// A uniform block at a fixed binding. set() orphans the buffer, so queued work keeps its values.
class Uniforms {
 public:
  explicit Uniforms(GLuint binding) : binding_(binding) {}

  void set(std::span<const std::byte> bytes) const {
    glNamedBufferData(buffer_.id(), static_cast<GLsizeiptr>(bytes.size()), bytes.data(),
                      GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding_, buffer_.id());
  }
  template <class Block>
  void setTo(const Block& block) const {
    set(std::as_bytes(std::span(&block, 1)));
  }

 private:
  GLuint binding_;
  gl::Buffer buffer_{"uniforms", 16};
};

/// Dispatches the compute program that is in use.
class Dispatcher {
 public:
  explicit Dispatcher(Queue& queue) : queue_(queue) {}

  void dispatch(const Batch& batch, std::uint32_t columns, std::uint32_t rows = 1) const {
    batch_.setTo(batch);
    glDispatchCompute(columns, rows, 1);
  }

  /// Covers `size` with work groups of size `group`.
  void overPixels(Size size, Cost pixel, Batch batch = {}, Size group = {32, 8}) const {
    const auto rows = static_cast<std::uint32_t>(divideUp(size.height, group.height));
    queue_.submit({rows, pixel.times(real(size.area()) / std::max(rows, 1U)), rows,
                   GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT},
                  [&](std::uint32_t first, std::uint32_t count) {
                    batch.firstGroupRow = static_cast<int>(first);
                    dispatch(batch, divideUp(size.width, group.width), count);
                  });
  }

 private:
  Queue& queue_;
  Uniforms batch_{batchBinding};
};

}  // namespace spindrift::gpu
