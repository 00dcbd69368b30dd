#include "scene/sub_emitters.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

std::uint32_t eventColumnsOf(const Layer& parent) {
  return kernel::columnsFor(static_cast<int>(parent.dimensions));
}

/// Returns each layer's first block, and then the end. Every parent has at least one slot.
std::vector<std::uint32_t> layOutEvents(const Scene& scene) {
  std::vector<std::uint32_t> starts{0};
  for (const Layer& layer : scene.layers) {
    const auto slots = static_cast<std::uint32_t>(
        spawnEventMaskOf(scene, layer) != 0 ? std::max<std::int64_t>(layer.count, 1) : 0);
    starts.push_back(starts.back() + divideUp(slots, kernel::blockSlots) * eventColumnsOf(layer));
  }
  return starts;
}

}  // namespace

std::uint32_t spawnEventBlocksOf(const Scene& scene) { return layOutEvents(scene).back(); }

void connectSpawnEvents(const Scene& scene, const Columns& events, std::span<LayerPlan> plans) {
  const std::vector<std::uint32_t> starts = layOutEvents(scene);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    plans[i].events = &events;
    for (kernel::Tick& tick : plans[i].ticks) {
      tick.link.ownEvents = starts[i] * kernel::blockSlots;
      if (const Layer* parent = parentOf(scene, scene.layers[i])) {
        const std::size_t index = parent - scene.layers.data();
        tick.link.parentEvents = starts[index] * kernel::blockSlots;
        tick.link.parentColumns = eventColumnsOf(*parent);
        // The events of a parent that skips this tick are stale, so they must spawn nothing.
        tick.births.width = plans[index].ticks.empty() ? 0 : tick.births.width;
      }
    }
  }
}

}  // namespace spindrift
