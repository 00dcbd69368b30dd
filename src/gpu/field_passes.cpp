#include "gpu/field_passes.hpp"

namespace spindrift::gpu {

void FieldPasses::deposit(const ChunkedColumns& particles, const DepositPlan& plan,
                          const Columns& cells) {
  using kernel::blockSlots;
  constexpr std::uint32_t groupSize = 256;
  constexpr double workEach = 16;
  coupling_.setTo(plan.coupling);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, cellsBinding, bufferOf(cells).id());
  programs_.use(depositVariant(plan.coupling.kind, particles.count));
  const std::uint32_t step = plan.blockStep;
  for (const ChunkedColumns::Chunk& chunk : particles.chunks()) {
    const std::uint32_t start = (step - chunk.firstBlock % step) % step * blockSlots;
    const std::uint32_t end = chunk.slotsBelow(plan.count);
    const std::uint32_t blocks =
        end > start ? divideUp(divideUp(end - start, blockSlots), step) : 0;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, particlesBinding, chunk.buffer.id());
    queue_.submit({blocks, workEach * blockSlots, 1 << 18, GL_SHADER_STORAGE_BARRIER_BIT},
                  [&](std::uint32_t first, std::uint32_t count) {
                    dispatcher_.dispatch({.firstIndex = start + first * step * blockSlots,
                                          .endIndex = end,
                                          .now = particles.now,
                                          .blockStep = step,
                                          .blocks = count},
                                         divideUp(count * blockSlots, groupSize));
                  });
  }
}

void FieldPasses::sweep(const FieldPlan& plan, const Columns& cells) {
  coupling_.setTo(plan.field);
  obstacles_.setTo(plan.obstacles);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, cellsBinding, bufferOf(cells).id());
  for (const auto& [pass, sweep] : plan.sweeps) {
    sweep_.setTo(sweep);
    programs_.use(stencilVariant(pass));
    dispatcher_.overPixels({sweep.mesh.width, sweep.mesh.height}, 4,
                           {.obstacleCount = plan.obstacleCount});
  }
}

}  // namespace spindrift::gpu
