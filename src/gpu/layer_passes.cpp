#include "gpu/layer_passes.hpp"

#include <algorithm>

namespace spindrift::gpu {

namespace {

constexpr std::uint32_t groupSize = 256;
constexpr std::uint32_t quadsPerBatch = 1 << 18;

/// Shaders reach particles as storage buffers, or as images of those.
constexpr GLbitfield stateBarrier =
    GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;

/// Pixels, forces and obstacles in one dispatch or draw, few enough for drivers' watchdogs.
constexpr double workPerBatch = 1 << 28;

/// As particles.comp writes it, in std430.
struct alignas(16) Quad {
  glm::vec4 color;
  glm::vec4 centerAndAxis;
  glm::uvec2 corners;
  float radius;
};

bool usesAtomics(const LayerPlan& plan) { return plan.form.method != kernel::drawQuads; }

bool sumsLight(const LayerPlan& plan) {
  return usesAtomics(plan) && plan.form.blend == kernel::blendAdd;
}

/// As many particles to an invocation as still leave enough invocations to fill a large card.
std::uint32_t roundsFor(const LayerPlan& plan, std::uint32_t count) {
  constexpr std::uint32_t enoughInvocations = 1 << 17;
  return plan.ticks.size() > 1 || plan.previews ? 1
                                                : std::clamp(count / enoughInvocations, 1U, 32U);
}

ChunkPool& poolOf(const LayerPass& layer) { return *static_cast<ChunkPool*>(layer.pool); }

/// How many of the chunk's slots the plan covers.
std::uint32_t slotsIn(const ChunkPool::Chunk& chunk, const LayerPlan& plan) {
  return std::min(chunk.count, plan.count - std::min(plan.count, chunk.firstSlot));
}

}  // namespace

std::uint32_t slotsPerBatch(const LayerPlan& plan) {
  const kernel::Form& form = plan.form;
  const bool sprites = form.method == kernel::drawQuads || form.method == kernel::drawStamps;
  const double pixels = sprites ? plan.largestSprite * plan.largestSprite : plan.drawing.samples;
  const auto moves =
      static_cast<double>(plan.ticks.size()) * (1 + form.forceCount + form.obstacleCount);
  const double most = form.method == kernel::drawQuads ? quadsPerBatch : 1 << 30;
  return static_cast<std::uint32_t>(std::clamp(workPerBatch / (pixels + moves), 16.0, most));
}

LayerPasses::LayerPasses(Programs& programs, std::optional<bool> readsAhead)
    : programs_(programs), readAheadTrial_(readsAhead) {
  const GLuint layout = quadLayout_.id();
  glVertexArrayAttribFormat(layout, 0, 4, GL_FLOAT, GL_FALSE, offsetof(Quad, color));
  glVertexArrayAttribFormat(layout, 1, 4, GL_FLOAT, GL_FALSE, offsetof(Quad, centerAndAxis));
  glVertexArrayAttribIFormat(layout, 2, 2, GL_UNSIGNED_INT, offsetof(Quad, corners));
  glVertexArrayAttribFormat(layout, 3, 1, GL_FLOAT, GL_FALSE, offsetof(Quad, radius));
  for (GLuint attribute = 0; attribute < 4; ++attribute) {
    glVertexArrayAttribBinding(layout, attribute, 0);
    glEnableVertexArrayAttrib(layout, attribute);
  }
  glVertexArrayBindingDivisor(layout, 0, 1);
}

std::uint64_t LayerPasses::bytesFor(Size size) {
  return size.area() * (4 * sizeof(GLuint) + 4 * sizeof(GLfloat)) + quadsPerBatch * sizeof(Quad);
}

void LayerPasses::makeTargets(const LayerPlan& plan, Size size) {
  if (usesAtomics(plan) && sums_.size() != size) {
    sums_ = gl::Target("sums", size, GL_R32UI);
    carries_ = gl::Target("carries", size, GL_R32UI, 3);
  }
  if (!sumsLight(plan) && paint_.size() != size) {
    paint_ = gl::Target("paint", size, GL_RGBA32F);
  }
  if (!usesAtomics(plan) && quads_.size() == 0) {
    quads_ = gl::Buffer("quads", quadsPerBatch * sizeof(Quad));
    glVertexArrayVertexBuffer(quadLayout_.id(), 0, quads_.id(), 0, sizeof(Quad));
  }
}

void LayerPasses::use(Pass pass, const LayerPlan& plan, const ChunkPool::Chunk& chunk,
                      std::uint32_t first, std::uint32_t end) {
  programs_.use(layerVariant(pass, plan, readsAhead_));
  batch_.set({chunk.firstSlot, first, end, static_cast<int>(plan.ticks.size()),
              roundsFor(plan, end - first)});
  chunk.bind();
}

void LayerPasses::step(const LayerPass& layer) {
  const LayerPlan& plan = layer.plan;
  poolOf(layer).bindTables(plan);
  ticks_.set(plan.ticks);
  drawing_.set(plan.drawing);
  // The state that earlier passes wrote is read next. Batches touch separate slots, and their
  // atomics commute, so they need no barrier between them.
  glMemoryBarrier(stateBarrier);
  const std::uint32_t batch = slotsPerBatch(plan);
  for (const ChunkPool::Chunk& chunk : poolOf(layer).chunks()) {
    for (std::uint32_t first = 0; first < slotsIn(chunk, plan); first += batch) {
      const std::uint32_t count = std::min(batch, slotsIn(chunk, plan) - first);
      use(Pass::particles, plan, chunk, first, first + count);
      glDispatchCompute(divideUp(count, groupSize * roundsFor(plan, count)), 1, 1);
      if (plan.form.method == kernel::drawQuads) {
        drawQuads(plan, count);
      }
      // Watchdogs time what is submitted together, and zink 22 mixes up the storage buffers of
      // dispatches that are.
      glFlush();
    }
  }
}

void LayerPasses::drawQuads(const LayerPlan& plan, std::uint32_t count) {
  glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
  programs_.use(layerVariant(Pass::quads, plan));
  paint_.drawInto();
  if (plan.form.blend != kernel::blendReplace) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, plan.form.blend == kernel::blendAdd ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
  }
  glBindVertexArray(quadLayout_.id());
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
  glDisable(GL_BLEND);
  // The next batch must not overwrite the quads before this draw has read them.
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void LayerPasses::paintWinners(const LayerPass& layer) {
  glMemoryBarrier(stateBarrier);
  for (const ChunkPool::Chunk& chunk : poolOf(layer).chunks()) {
    if (const std::uint32_t count = slotsIn(chunk, layer.plan); count > 0) {
      use(Pass::winners, layer.plan, chunk, 0, count);
      programs_.fill(paint_);
    }
  }
}

void LayerPasses::stepAndDraw(const LayerPass& layer, Size size) {
  const LayerPlan& plan = layer.plan;
  makeTargets(plan, size);
  if (!usesAtomics(plan)) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 5, quads_.id());
    return step(layer);
  }
  sums_.bindImage(sumsUnit, GL_READ_WRITE);
  carries_.bindImage(carriesUnit, GL_READ_WRITE);
  // The last layer's loads and clears of these images must be over before the atomics begin.
  glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
  constexpr std::uint32_t worthTiming = 1 << 20;
  const bool typical =
      sumsLight(plan) && canReadAhead(plan) && !plan.previews && plan.count >= worthTiming;
  readAheadTrial_.run(typical ? plan.count : 0, [&](bool readsAhead) {
    readsAhead_ = readsAhead;
    step(layer);
  });
  // The sums are next loaded, and then cleared through their framebuffers.
  glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
  if (!sumsLight(plan)) {
    paintWinners(layer);
  }
}

void LayerPasses::composite(const LayerPlan& plan, const gl::Target& canvas,
                            const gl::Target& result) {
  canvas.bindImage(canvasUnit);
  if (!sumsLight(plan)) {
    paint_.bindImage(floatsUnit);
  }
  programs_.fill(result, layerVariant(Pass::composite, plan));
  if (usesAtomics(plan)) {
    sums_.clear();
  }
  (sumsLight(plan) ? carries_ : paint_).clear();
}

}  // namespace spindrift::gpu
