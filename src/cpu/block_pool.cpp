#include "cpu/block_pool.hpp"

namespace spindrift::cpu {

void BlockPool::resize(std::uint32_t count) {
  memory_.resize(divideUp(count, Block::length) * sizeof(Block));
}

void BlockPool::read(std::uint32_t first, std::span<Particle> into) const {
  for (Particle& particle : into) {
    const Block& block = blocks()[first / Block::length];
    const std::uint32_t i = first++ % Block::length;
    particle = {{block.x[i], block.y[i]}, {block.vx[i], block.vy[i]}, block.key[i], block.clock[i]};
  }
}

void BlockPool::write(std::uint32_t first, std::span<const Particle> from) {
  for (const Particle& particle : from) {
    Block& block = blocks()[first / Block::length];
    const std::uint32_t i = first++ % Block::length;
    block.x[i] = particle.position.x;
    block.y[i] = particle.position.y;
    block.vx[i] = particle.velocity.x;
    block.vy[i] = particle.velocity.y;
    block.key[i] = particle.key;
    block.clock[i] = particle.clock;
  }
}

LayerJob jobFor(const LayerPlan& plan, Block* blocks) {
  return {.form = plan.form,
          .ramps = plan.ramps.data(),
          .drawing = &plan.drawing,
          .ticks = plan.ticks.data(),
          .tickCount = static_cast<int>(plan.ticks.size()),
          .previews = plan.previews,
          .count = plan.count,
          .blocks = blocks,
          .sitePlaces = plan.sites ? plan.sites->places.data() : nullptr,
          .siteColors = plan.sites ? plan.sites->colors.data() : nullptr,
          .texels = plan.texture ? plan.texture->texels.data() : nullptr};
}

}  // namespace spindrift::cpu
