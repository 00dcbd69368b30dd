#pragma once

#include "gpu/chunk_pool.hpp"
#include "gpu/programs.hpp"
#include "gpu/trial.hpp"

namespace spindrift::gpu {

/// How many of a layer's slots one dispatch may take.
std::uint32_t slotsPerBatch(const LayerPlan& plan);

/// Steps a layer, draws it on its own, and then lays it on the canvas.
class LayerPasses {
 public:
  LayerPasses(Programs& programs, std::optional<bool> readsAhead);

  static std::uint64_t bytesFor(Size size);

  void step(const LayerPass& layer);
  void stepAndDraw(const LayerPass& layer, Size size);
  /// Lays the layer that was last drawn over `canvas`, into `result`.
  void composite(const LayerPlan& plan, const gl::Target& canvas, const gl::Target& result);

 private:
  /// As chunk.glsl declares it.
  struct alignas(16) Batch {
    std::uint32_t firstSlot;
    std::uint32_t firstIndex;
    std::uint32_t endIndex;
    int tickCount;
    std::uint32_t rounds;
    std::uint32_t zero = 0;
  };

  void makeTargets(const LayerPlan& plan, Size size);
  void use(Pass pass, const LayerPlan& plan, const ChunkPool::Chunk& chunk, std::uint32_t first,
           std::uint32_t end);
  void drawQuads(const LayerPlan& plan, std::uint32_t count);
  void paintWinners(const LayerPass& layer);

  Programs& programs_;
  Trial readAheadTrial_;
  bool readsAhead_ = false;
  Uniforms<kernel::Tick, 0, kernel::maxTicksPerPass> ticks_;
  Uniforms<kernel::Drawing, 1> drawing_;
  Uniforms<Batch, 4> batch_;
  gl::Target sums_;  ///< These three are all zero between layers.
  gl::Target carries_;
  gl::Target paint_;
  gl::Buffer quads_;
  gl::Handle quadLayout_ = gl::makeVertexArray();
};

}  // namespace spindrift::gpu
