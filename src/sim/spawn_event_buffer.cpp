#include "sim/spawn_event_buffer.hpp"

#include "scene/sub_emitters.hpp"

namespace spindrift {

namespace {

/// Each layer's first block of words, and then the end. Any parent has at least one slot.
std::vector<std::uint32_t> layOutEvents(const Scene& scene) {
  std::vector<std::uint32_t> starts{0};
  for (const Layer& layer : scene.layers) {
    const auto slots = static_cast<std::uint32_t>(
        spawnEventMaskOf(scene, layer) != 0 ? std::max<std::int64_t>(layer.count, 1) : 0);
    starts.push_back(starts.back() + divideUp(slots, kernel::blockSlots) * kernel::particleColumns);
  }
  return starts;
}

std::size_t placeOf(const Scene& scene, const Layer* layer) { return layer - scene.layers.data(); }

}  // namespace

std::uint64_t SpawnEventBuffer::bytesFor(const Scene& scene) {
  return std::uint64_t{layOutEvents(scene).back()} * kernel::blockSlots * sizeof(std::uint32_t);
}

SpawnEventBuffer::SpawnEventBuffer(Backend& backend, const Scene& scene) {
  if (const std::uint32_t blocks = layOutEvents(scene).back(); blocks > 0) {
    events_ = backend.makeCells();
    events_->resize(blocks);
  }
}

void SpawnEventBuffer::connect(const Scene& scene, std::span<LayerPlan> plans) const {
  if (!events_) {
    return;
  }
  const std::vector<std::uint32_t> starts = layOutEvents(scene);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    plans[i].events = events_.get();
    for (kernel::Tick& tick : plans[i].ticks) {
      tick.link.ownEvents = starts[i] * kernel::blockSlots;
      if (const Layer* parent = parentOf(scene, scene.layers[i])) {
        tick.link.parentEvents = starts[placeOf(scene, parent)] * kernel::blockSlots;
        // A parent that sits this tick out has left only stale events.
        tick.births.width = plans[placeOf(scene, parent)].ticks.empty() ? 0 : tick.births.width;
      }
    }
  }
}

std::vector<bool> steppedSeparately(const Scene& scene, std::span<const std::size_t> ranks,
                                    std::vector<bool> separate) {
  const std::vector<std::size_t> order = parentsFirst(scene);
  for (auto child = order.rbegin(); child != order.rend(); ++child) {
    if (const Layer* parent = parentOf(scene, scene.layers[*child])) {
      const std::size_t place = placeOf(scene, parent);
      separate[place] = separate[place] || separate[*child] || ranks[*child] < ranks[place];
    }
  }
  return separate;
}

}  // namespace spindrift
