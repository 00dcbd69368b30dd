// The loops that add smoke to the volume, and scan it.

#define SPINDRIFT_REGISTERS 2

#include "cpu/loops/layer.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {

[[gnu::flatten]] void depositSmokeOf(const LayerJob& plan, int grid, Slots slots) {
  const LayerJob job = plan;
  const Style style = styleOf(job);
  const Source source = sourceOf(job, 0);
  const uint step = style.lighting.blockStep;
  for (uint group = slots.first / blockSlots / step;; ++group) {
    const std::uint64_t block = std::uint64_t{depositedBlockOf(group, step)} * blockSlots;
    if (block >= slots.end) {
      return;
    }
    const uint ahead =
        (depositedBlockOf(group + 4, step) - depositedBlockOf(group, step)) * blockSlots;
    for (auto first = static_cast<uint>(block); first < block + blockSlots; first += laneCount) {
      prefetchAhead<Cache::first>(job, first, ahead);
      Uint slot = Uint(counting(0)) + first;
      Particle p = asShown(style.key, loadParticle(job, wordsOf(job, first), job.now));
      p.life = select(slot < slots.end, p.life, Int(0));
      if (anyLane(isAlive(p))) {
        depositSmoke(grid, style, source, slot, p);
      }
    }
  }
}

[[gnu::flatten]] void scanVolumeRow(std::uint32_t* volume, int row) {
  for (int column = 0; column < volumeWidth; column += laneCount) {
    scanVolume(volume, row, column, counting(column));
  }
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
