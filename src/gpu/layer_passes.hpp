#pragma once

#include "gpu/dispatcher.hpp"
#include "gpu/programs.hpp"
#include "gpu/storage.hpp"
#include "gpu/tables.hpp"

namespace spindrift::gpu {

/// The estimated cost of one particle, in the units of Cost::work.
double workPerParticle(const LayerPlan& plan);

/// Steps a layer, draws it into temporary targets, and then composites those onto a canvas.
class LayerPasses {
 public:
  LayerPasses(Programs& programs, Queue& queue, Tables& tables);

  static std::uint64_t bytesFor(Size size);

  void step(const ChunkedColumns& particles, const LayerPlan& plan);
  void scatter(const ChunkedColumns& particles, const LayerPlan& plan, Size size, Joins joins);
  void depositSmoke(const ChunkedColumns& particles, const LayerPlan& plan);
  void composite(const ChunkedColumns& particles, const LayerPlan& plan, const gl::Target& canvas);
  void expose(const ChunkedColumns& particles, const LayerPlan& plan,
              const gl::Target& accumulator);
  void compositeHeld(const LayerPlan& plan, const gl::Target& canvas);

 private:
  void makeTargets(const LayerPlan& plan, Size size);
  void setUniforms(const LayerPlan& plan);
  /// Binds a chunk's buffers, and returns a batch for all of the plan's slots in that chunk.
  Batch bind(const ChunkedColumns& particles, const ChunkedColumns::Chunk& chunk,
             const LayerPlan& plan);
  void compositePaint(Shader shader, const LayerPlan& plan, Size size);
  void drawQuads(const LayerPlan& plan, std::uint32_t count);

  Programs& programs_;
  Queue& queue_;
  Tables& tables_;
  Dispatcher dispatcher_{queue_};
  Uniforms ticks_{ticksBinding};
  Uniforms drawing_{drawingBinding};
  Uniforms formulas_{formulasBinding};
  Uniforms couplings_{couplingsBinding};

  /// The images that sums.glsl and smoke_sums.glsl add to.
  struct Sums {
    gl::Target words;
    gl::Target overflows;
  };

  // These targets are zero between layers, unless a layer was interrupted.
  Sums light_;
  Sums smoke_;
  gl::Target blended_;
  bool interrupted_ = false;

  gl::Buffer tiles_;
  std::uint32_t serial_ = 0;
  bool sparse_ = false;
  gl::Buffer quads_;
  gl::Handle quadLayout_ = gl::makeVertexArray();
};

}  // namespace spindrift::gpu
