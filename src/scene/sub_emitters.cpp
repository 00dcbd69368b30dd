#include "scene/sub_emitters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace spindrift {

namespace {

std::string unknownParent(const Scene& scene, const Layer& layer) {
  const auto names = vectorOf<std::string_view>(scene.layers, &Layer::name);
  return fmt::format("layer '{}' is born from '{}', and there is no such layer; {}", layer.name,
                     layer.emitter.from, suggest(layer.emitter.from, names));
}

std::string cycleThrough(const std::vector<const Layer*>& chain) {
  std::string names;
  for (const Layer* link : chain) {
    names += fmt::format("'{}' from ", link->name);
  }
  return fmt::format("layers cannot be born from each other in a cycle: {}'{}'", names,
                     chain.front()->name);
}

}  // namespace

const Layer* parentOf(const Scene& scene, const Layer& layer) {
  if (!isChild(layer)) {
    return nullptr;
  }
  const auto found = std::ranges::find(scene.layers, layer.emitter.from, &Layer::name);
  return found != scene.layers.end() ? &*found : nullptr;
}

std::vector<const Layer*> parentChainOf(const Scene& scene, const Layer& layer) {
  std::vector<const Layer*> chain;
  for (const Layer* link = &layer; link != nullptr && std::ranges::count(chain, link) == 0;
       link = parentOf(scene, *link)) {
    chain.push_back(link);
  }
  return chain;
}

bool hasSubEmitters(const Scene& scene) { return std::ranges::any_of(scene.layers, isChild); }

std::vector<std::size_t> parentsFirst(const Scene& scene) {
  std::vector<std::size_t> order(scene.layers.size());
  std::iota(order.begin(), order.end(), 0);
  if (hasSubEmitters(scene)) {
    const auto depths = vectorOf<std::size_t>(
        scene.layers, [&](const Layer& layer) { return parentChainOf(scene, layer).size(); });
    std::ranges::stable_sort(order, {}, [&](std::size_t place) { return depths[place]; });
  }
  return order;
}

std::int64_t parentCountOf(const Scene& scene, const Layer& layer) {
  const Layer* parent = parentOf(scene, layer);
  return parent != nullptr ? std::max<std::int64_t>(parent->count, 1) : 1;
}

std::int64_t slotsPerParent(const Scene& scene, const Layer& layer) {
  return std::max<std::int64_t>(layer.count / parentCountOf(scene, layer), 1);
}

std::string subEmitterError(const Scene& scene) {
  std::int64_t parents = 0;
  for (const Layer& layer : scene.layers) {
    if (isChild(layer) && parentOf(scene, layer) == nullptr) {
      return unknownParent(scene, layer);
    }
    if (const auto chain = parentChainOf(scene, layer); parentOf(scene, *chain.back()) == &layer) {
      return cycleThrough(chain);
    }
    if (isRibbon(layer) && layer.count > maxRibbonCount) {
      return fmt::format("layer '{}' has {} particles, and the limit for ribbons is {}", layer.name,
                         formatCount(layer.count), formatCount(maxRibbonCount));
    }
    const auto isItsChild = [&](const Layer& other) { return other.emitter.from == layer.name; };
    parents += std::ranges::any_of(scene.layers, isItsChild) ? layer.count : 0;
  }
  return parents > maxParents
             ? fmt::format("the layers that spawn children have {} particles, and the limit is {}",
                           formatCount(parents), formatCount(maxParents))
             : "";
}

}  // namespace spindrift
