#include "gpu/layer_passes.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "gpu/formula_text.hpp"

namespace spindrift::gpu {

namespace {

constexpr std::uint32_t groupSize = 256;
constexpr std::uint32_t mostGroups = 65'535;
constexpr std::uint32_t quadsPerBatch = 1 << 18;

// These must match tiles.glsl.
constexpr std::size_t tilesInRow = 256;
constexpr std::size_t tileBytes = 8;
static_assert(tilesInRow * 32 == maxOutputSide);

/// This must match the std430 layout in quad_list.glsl.
struct alignas(16) Quad {
  glm::vec4 color;
  glm::vec4 centerAndAxis;
  glm::uvec2 corners;
  glm::vec2 radiusAndCell;
  glm::vec4 stroke;
};

double pixelsPerParticle(const LayerPlan& plan) {
  const glm::dvec2 canvas = plan.drawing.raster.canvas;
  // Few sprites come near enough to the camera to be magnified more than twice.
  const double usual =
      plan.key.drawing.perspective != 0 && plan.drawing.raster.lens.inverseDistance > 0
          ? 2.0 / kernel::mostMagnification
          : 1;
  const double side = plan.largestSprite * usual;
  return plan.key.drawing.method == kernel::drawPoints ? plan.drawing.raster.samples
         : plan.key.drawing.stretches != 0
             ? std::min(side * plan.widestStroke * usual, canvas.x * canvas.y)
             : std::min(side, canvas.x) * std::min(side, canvas.y);
}

Cost costPerParticle(const LayerPlan& plan) {
  constexpr double writtenWords = 4;
  const int method = plan.key.drawing.method;
  const bool scatters = method == kernel::drawPoints || method == kernel::drawStamps;
  return {workPerParticle(plan),
          sizeof(GLuint) * (plan.columns + (plan.previews ? 0 : writtenWords)) +
              (method == kernel::drawQuads ? 2 * sizeof(Quad) : 0),
          scatters
              ? pixelsPerParticle(plan) * (plan.key.drawing.blend == kernel::blendSmoke ? 5 : 1)
              : 0};
}

/// The most particles per invocation that still leave enough invocations to fill a large GPU.
std::uint32_t roundsFor(const Variant& variant, std::uint32_t count) {
  constexpr std::uint32_t enoughInvocations = 1 << 17;
  const bool defersBirths = !variant.severalTicks && !variant.previews;
  return defersBirths && variant.key.drawing.method != kernel::drawQuads
             ? std::clamp(count / enoughInvocations, 1U, 32U)
             : 1;
}

}  // namespace

double workPerParticle(const LayerPlan& plan) {
  constexpr double workOfAForce = 2;
  constexpr int costOfAForce = 10;
  int parts = 1 + plan.key.motion.obstacleCount + 2 * plan.key.motion.pictureCount +
              static_cast<int>(plan.forces.size() + 4 * plan.couplings.size());
  for (const FormulaPlan& formula : plan.formulas) {
    const int stages = formula.ramp < 0 && formula.sets == kernel::setsVelocity ? 4 : 1;
    parts += stages * divideUp(formula.program->cost, costOfAForce);
  }
  return workOfAForce * parts * static_cast<double>(plan.ticks.size()) + pixelsPerParticle(plan);
}

LayerPasses::LayerPasses(Programs& programs, Queue& queue, Tables& tables)
    : programs_(programs),
      queue_(queue),
      tables_(tables),
      tiles_("tiles", tilesInRow * tilesInRow * tileBytes) {
  const GLuint layout = quadLayout_.id();
  glVertexArrayAttribFormat(layout, 0, 4, GL_FLOAT, GL_FALSE, offsetof(Quad, color));
  glVertexArrayAttribFormat(layout, 1, 4, GL_FLOAT, GL_FALSE, offsetof(Quad, centerAndAxis));
  glVertexArrayAttribIFormat(layout, 2, 2, GL_UNSIGNED_INT, offsetof(Quad, corners));
  glVertexArrayAttribFormat(layout, 3, 2, GL_FLOAT, GL_FALSE, offsetof(Quad, radiusAndCell));
  glVertexArrayAttribFormat(layout, 4, 4, GL_FLOAT, GL_FALSE, offsetof(Quad, stroke));
  for (GLuint attribute = 0; attribute < 5; ++attribute) {
    glVertexArrayAttribBinding(layout, attribute, 0);
    glEnableVertexArrayAttrib(layout, attribute);
  }
  glVertexArrayBindingDivisor(layout, 0, 1);
}

std::uint64_t LayerPasses::bytesFor(Size size) {
  return size.area() * (5 * sizeof(GLuint) + 4 * sizeof(GLfloat)) + quadsPerBatch * sizeof(Quad);
}

void LayerPasses::makeTargets(const LayerPlan& plan, Size size) {
  // The targets only grow, so that two scenes of different sizes can share them.
  const auto grow = [size](const gl::Target& old) {
    return Size{std::max(old.size().width, size.width), std::max(old.size().height, size.height)};
  };
  if (plan.key.drawing.method != kernel::drawQuads) {
    const bool isSmoke = plan.key.drawing.blend == kernel::blendSmoke;
    Sums& sums = isSmoke ? smoke_ : light_;
    if (const Size room = grow(sums.overflows); room != sums.overflows.size()) {
      sums.words = gl::Target("sums", {2 * room.width, (isSmoke ? 2 : 1) * room.height}, GL_R32UI);
      sums.overflows = gl::Target("overflows", room, GL_R32UI, isSmoke ? 6 : 3);
    }
    sums.words.bindImage(sumsUnit, GL_READ_WRITE);
    sums.overflows.bindImage(overflowsUnit, GL_READ_WRITE);
    return;
  }
  if (const Size room = grow(blended_); room != blended_.size()) {
    blended_ = gl::Target("blended quads", room, GL_RGBA32F);
  }
  if (quads_.size() == 0) {
    quads_ = gl::Buffer("quads", quadsPerBatch * sizeof(Quad));
    glVertexArrayVertexBuffer(quadLayout_.id(), 0, quads_.id(), 0, sizeof(Quad));
  }
}

Batch LayerPasses::bind(const ChunkedColumns& particles, const ChunkedColumns::Chunk& chunk,
                        const LayerPlan& plan) {
  const std::array buffers{
      chunk.buffer.id(),
      tables_.of(plan.sites).id(),
      tiles_.id(),
      (quads_.size() > 0 ? quads_ : tables_.placeholder()).id(),
      (plan.cells != nullptr ? bufferOf(*plan.cells) : tables_.placeholder()).id(),
      (plan.events != nullptr ? bufferOf(*plan.events) : tables_.placeholder()).id(),
      tables_.of(plan.distances).id()};
  for (GLuint binding = 0; binding < buffers.size(); ++binding) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffers[binding]);
  }
  return {.firstSlot = chunk.firstBlock * kernel::blockSlots,
          .endIndex = chunk.slotsBelow(plan.count),
          .now = particles.now,
          .tickCount = static_cast<int>(plan.ticks.size()),
          .obstacleCount = plan.key.motion.obstacleCount,
          .pictureCount = plan.key.motion.pictureCount,
          .serial = serial_,
          .sparse = sparse_};
}

void LayerPasses::setUniforms(const LayerPlan& plan) {
  const std::vector<std::uint32_t> ticks = packTicks(plan);
  ticks_.set(std::as_bytes(std::span(ticks)));
  drawing_.setTo(plan.drawing);
  const kernel::Coupling none{};
  couplings_.set(
      std::as_bytes(plan.couplings.empty() ? std::span(&none, 1) : std::span(plan.couplings)));
  if (!plan.formulas.empty()) {
    formulas_.set(packFormulas(plan.formulas));
  }
}

void LayerPasses::depositSmoke(const ChunkedColumns& particles, const LayerPlan& plan) {
  const Cost each =
      Cost{16, real(sizeof(GLuint) * plan.columns), 2}.times(1.0 / plan.drawing.lighting.blockStep);
  setUniforms(plan);
  programs_.use(layerVariant(Shader::volumeDeposit, plan));
  for (const ChunkedColumns::Chunk& chunk : particles.chunks()) {
    Batch batch = bind(particles, chunk, plan);
    queue_.submit({batch.endIndex, each, mostGroups * groupSize, GL_SHADER_STORAGE_BARRIER_BIT},
                  [&](std::uint32_t first, std::uint32_t count) {
                    batch.firstIndex = first;
                    batch.endIndex = first + count;
                    dispatcher_.dispatch(batch, divideUp(count, groupSize));
                  });
  }
}

void LayerPasses::step(const ChunkedColumns& particles, const LayerPlan& plan) {
  const Variant variant = layerVariant(Shader::particles, plan);
  const bool quads = plan.key.drawing.method == kernel::drawQuads;
  if (plan.key.motion.ribbons != 0 && particles.chunks().size() > 1) {
    throw NotEnoughMemory("a layer of ribbons is larger than this driver's largest buffer");
  }
  const std::uint32_t rounds = roundsFor(variant, plan.count);
  setUniforms(plan);
  // Batches touch separate slots and their atomics commute, so chunks need no barrier between them.
  queue_.barrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
  for (const ChunkedColumns::Chunk& chunk : particles.chunks()) {
    const Queue::Job job{bind(particles, chunk, plan).endIndex, costPerParticle(plan),
                         quads ? quadsPerBatch : mostGroups * groupSize * rounds, 0,
                         plan.largestSprite > 1};
    queue_.submit(job, [&](std::uint32_t first, std::uint32_t count) {
      Batch batch = bind(particles, chunk, plan);
      batch.firstIndex = first;
      batch.endIndex = first + count;
      batch.rounds = rounds;
      programs_.use(variant);
      dispatcher_.dispatch(batch, divideUp(count, groupSize * rounds));
      if (quads) {
        drawQuads(plan, count);
      }
    });
  }
}

void LayerPasses::drawQuads(const LayerPlan& plan, std::uint32_t count) {
  queue_.ranShader();
  queue_.barrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
  programs_.use(layerVariant(Shader::quads, plan));
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, tableBinding, tables_.of(plan.texture).id());
  blended_.drawInto();
  glViewport(0, 0, static_cast<GLsizei>(plan.drawing.raster.canvas.x),
             static_cast<GLsizei>(plan.drawing.raster.canvas.y));
  if (plan.key.drawing.blend != kernel::blendReplace) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE,
                plan.key.drawing.blend == kernel::blendAdd ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
  }
  glBindVertexArray(quadLayout_.id());
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
  glDisable(GL_BLEND);
  // The next batch must not overwrite the quads before this draw has read them.
  queue_.barrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void LayerPasses::scatter(const ChunkedColumns& particles, const LayerPlan& plan, Size size,
                          Joins joins) {
  if (!joins.previous) {
    if (std::exchange(interrupted_, true)) {
      light_ = {};
      smoke_ = {};
      blended_ = {};
    }
    ++serial_;
  }
  makeTargets(plan, size);
  sparse_ = plan.key.drawing.blend != kernel::blendSmoke &&
            plan.count * pixelsPerParticle(plan) * 8 < static_cast<double>(size.area());
  step(particles, plan);
}

void LayerPasses::compositeHeld(const LayerPlan& plan, const gl::Target& canvas) {
  const HeldPlan& held = plan.held.value();
  drawing_.setTo(held.hold);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, tableBinding, tables_.of(held.texels).id());
  canvas.bindImage(canvasUnit, GL_READ_WRITE);
  programs_.use(layerVariant(Shader::hold, plan));
  dispatcher_.overPixels({held.hold.right - held.hold.left, held.hold.bottom - held.hold.top},
                         {8, 2 * canvasBytes + sizeof(GLuint)});
}

void LayerPasses::composite(const ChunkedColumns& particles, const LayerPlan& plan,
                            const gl::Target& canvas) {
  canvas.bindImage(canvasUnit, GL_READ_WRITE);
  if (claimsPixels(plan.key.drawing)) {
    programs_.use(layerVariant(Shader::winners, plan));
    for (const ChunkedColumns::Chunk& chunk : particles.chunks()) {
      dispatcher_.overPixels(canvas.size(), {workPerParticle(plan), 2 * sumBytes + canvasBytes},
                             bind(particles, chunk, plan));
    }
  } else if (!particles.chunks().empty()) {
    compositePaint(Shader::composite, plan, canvas.size());
  }
  interrupted_ = false;
}

void LayerPasses::expose(const ChunkedColumns& particles, const LayerPlan& plan,
                         const gl::Target& accumulator) {
  accumulator.bindImage(resultUnit, GL_READ_WRITE);
  if (!particles.chunks().empty()) {
    compositePaint(Shader::expose, plan, accumulator.size());
  }
  interrupted_ = false;
}

void LayerPasses::compositePaint(Shader shader, const LayerPlan& plan, Size size) {
  const bool quads = plan.key.drawing.method == kernel::drawQuads;
  const double bytes =
      2 * (quads ? gridBytes : sumBytes) + 2 * (shader == Shader::expose ? gridBytes : canvasBytes);
  if (quads) {
    blended_.bindImage(secondUnit, GL_READ_WRITE);
  }
  programs_.use(layerVariant(shader, plan));
  dispatcher_.overPixels(size, {2, bytes}, {.serial = serial_, .sparse = sparse_});
}

}  // namespace spindrift::gpu
