#include "sim/sub_emitter_slots.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/schedule.hpp"

namespace spindrift {

namespace {

/// Estimates the ticks between two births in one slot of the chain's first layer.
double ticksBetweenBirths(const Scene& scene, std::span<const Layer* const> chain) {
  for (const Layer* link : chain) {
    if (!awaitsEvents(link->emitter)) {
      return !isChild(*link) && link->rebirth == Rebirth::never ? HUGE_VAL
                                                                : Schedule(scene, *link).period();
    }
  }
  return HUGE_VAL;
}

double slotsForOneParent(const Scene& scene, const Layer& layer) {
  const Emitter& emitter = layer.emitter;
  const double life = real(Schedule(scene, layer).memory());
  const double seconds = life / real(scene.tickRate);
  // If the burst size is the default, the layer's count limits it.
  const double burst = emitter.burst == Emitter().burst
                           ? std::min(emitter.burst, real(slotsPerParent(scene, layer)))
                           : std::round(emitter.burst);
  if (awaitsEvents(emitter)) {
    const double gap = ticksBetweenBirths(scene, parentChainOf(scene, layer));
    return burst * (gap >= life ? 1 : std::ceil(life / std::max(gap, 1.0)) + 1);
  }
  return emitter.emission == Emission::bursts ? burst * std::ceil(seconds / emitter.interval - 1e-6)
         : emitter.emission == Emission::rate ? std::ceil(emitter.rate * seconds - 1e-6)
                                              : 1;
}

}  // namespace

std::int64_t slotsNeededBy(const Scene& scene, const Layer& layer) {
  return isChild(layer) ? std::llround(std::min(real(parentCountOf(scene, layer)) *
                                                    std::max(slotsForOneParent(scene, layer), 1.0),
                                                real(maxCount)))
                        : 0;
}

double releaseEndOf(const Layer& layer) {
  return layer.emitter.start + (assembles(layer) ? layer.assemble.time : 0) +
         peakOf(layer.release.start) + peakOf(layer.release.duration);
}

std::vector<std::string> childWarningsFor(const Scene& scene, const Layer& layer) {
  const Layer* parent = parentOf(scene, layer);
  std::vector<std::string> warnings;
  if (parent == nullptr || layer.count == 0) {
    return warnings;
  }
  // Dividing a total count among layers can leave a layer one short.
  if (const std::int64_t needed = slotsNeededBy(scene, layer); layer.count + 1 < needed) {
    warnings.push_back(
        fmt::format("layer '{}': it needs a count of {} for all the children of '{}' to be born "
                    "and live out their lives",
                    layer.name, formatCount(needed), parent->name));
  }
  if (assembles(layer) && parent->release.order != kernel::releaseNone &&
      layer.emitter.start + layer.assemble.time < releaseEndOf(*parent)) {
    warnings.push_back(fmt::format(
        "layer '{}': it is whole before '{}' has let go; raise assemble.time past {:.3g} s",
        layer.name, parent->name, releaseEndOf(*parent) - layer.emitter.start));
  }
  return warnings;
}

}  // namespace spindrift
