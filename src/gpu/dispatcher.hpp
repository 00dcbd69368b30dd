#pragma once

#include <span>

#include "gpu/queue.hpp"

// Where the passes declare their resources, and how a pass over pixels is dispatched.
namespace spindrift::gpu {

enum ImageUnit : GLuint { sumsUnit, overflowsUnit, canvasUnit, secondUnit, resultUnit };
enum StorageBinding : GLuint {
  particlesBinding,
  tableBinding,
  tilesBinding,
  quadsBinding,
  cellsBinding,
  eventsBinding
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

/// As passes/batch.glsl declares it.
struct alignas(16) Batch {
  std::uint32_t firstSlot = 0;
  std::uint32_t firstIndex = 0;
  std::uint32_t endIndex = 0;
  std::uint32_t rounds = 0;
  std::uint32_t now = 0;
  int tickCount = 0;
  int obstacleCount = 0;
  std::uint32_t turn = 0;
  int sparse = 0;
  int firstGroupRow = 0;
  int vertical = 0;
  std::uint32_t blockStep = 0;
  std::uint32_t blocks = 0;
};

/// A uniform block at a fixed binding. Work that is under way keeps the values that it was given.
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

/// Dispatches the program in use.
class Dispatcher {
 public:
  explicit Dispatcher(Queue& queue) : queue_(queue) {}

  void dispatch(const Batch& batch, std::uint32_t columns, std::uint32_t rows = 1) const {
    batch_.setTo(batch);
    glDispatchCompute(columns, rows, 1);
  }

  /// Over a rectangle, of which a work group takes `group`, at `work` for each pixel.
  void overPixels(Size size, double work, Batch batch = {}, Size group = {32, 8}) const {
    const auto rows = static_cast<std::uint32_t>(divideUp(size.height, group.height));
    queue_.submit({rows, work * size.width * group.height, rows,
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
