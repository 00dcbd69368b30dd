#include "ui/panel/consequences.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/animation.hpp"
#include "scene/family.hpp"
#include "sim/broods.hpp"

namespace spindrift::ui {

namespace {

/// A larger count is for the user to ask for.
constexpr std::int64_t mostUnasked = 20'000'000;

/// A card belongs to the image, so it goes for every layer that emits from it.
void shareCard(const Emitter& keyed, Scene& scene) {
  for (Layer& layer : scene.layers) {
    if (layer.emitter.image == keyed.image) {
      layer.emitter.keyOut = keyed.keyOut;
    }
  }
}

/// A one-shot effect would run dry, and a long interval would skip most beats.
void readyForTriggers(Layer& layer) {
  Emitter& emitter = layer.emitter;
  layer.rebirth = layer.rebirth == Rebirth::never ? Rebirth::cycle : layer.rebirth;
  emitter.duration = 0;
  emitter.interval = std::min(emitter.interval, 0.2);
  const double room =
      real(layer.count) / std::max(std::ceil(peakOf(layer.life) / emitter.interval), 1.0);
  emitter.burst = std::clamp(std::floor(room), 1.0, emitter.burst);
}

/// A morph takes one child to a parent, and a burst as many as stay cheap.
void readyForParent(const Scene& scene, Layer& layer) {
  const double parents = real(parentCountOf(scene, layer));
  Emitter& emitter = layer.emitter;
  emitter.burst = assembles(layer) ? real(broodOf(scene, layer))
                                   : std::clamp(std::floor(2e5 / parents), 1.0, 100.0);
  emitter.rate = std::clamp(std::floor(2e5 / parents), 1.0, 60.0);
  emitter.duration = 0;
  if (isRibbon(layer)) {
    emitter.on = kernel::inLife;
  }
}

/// A picture assembles once, and is then itself.
void readyToAssemble(Layer& layer) {
  if (emitsPicture(layer.emitter)) {
    layer.emitter.emission = Emission::once;
    layer.rebirth = Rebirth::never;
    layer.release.solid = true;
  }
}

/// A ribbon shows the way that its source went, and needs about a particle for each tick of that.
void readyForRibbons(const Scene& scene, Layer& layer) {
  Emitter& emitter = layer.emitter;
  emitter.on = isChild(layer) ? kernel::inLife : emitter.on;
  emitter.emission = Emission::stream;
  layer.rebirth = Rebirth::cycle;
  const double knots = std::ceil(peakOf(layer.life) * real(scene.tickRate));
  layer.count = std::min(std::llround(std::max(knots, 2.0)) * parentCountOf(scene, layer),
                         1LL * maxRibbonCount);
}

}  // namespace

Consequences::Consequences(const Scene& scene, std::size_t layer)
    : layer_(layer),
      card_(scene.layers[layer].emitter.keyOut),
      triggered_(isTriggered(scene.layers[layer].emitter)),
      child_(isChild(scene.layers[layer])),
      assembling_(assembles(scene.layers[layer])),
      ribbon_(isRibbon(scene.layers[layer])) {
  for (const Layer& each : scene.layers) {
    slotsNeeded_.push_back(slotsNeededBy(scene, each));
  }
}

void Consequences::applyTo(Scene& edited) const {
  Layer& layer = edited.layers[layer_];
  if (isTriggered(layer.emitter) && !triggered_) {
    readyForTriggers(layer);
  }
  if (layer.emitter.keyOut != card_) {
    shareCard(layer.emitter, edited);
  }
  if (isChild(layer) && !child_) {
    readyForParent(edited, layer);
  }
  if (assembles(layer) && !assembling_) {
    readyToAssemble(layer);
  }
  if (isRibbon(layer) && (!ribbon_ || isChild(layer) != child_)) {
    readyForRibbons(edited, layer);
  }
  for (const std::size_t i : parentsFirst(edited)) {
    Layer& child = edited.layers[i];
    const std::int64_t needed = slotsNeededBy(edited, child);
    if (needed > slotsNeeded_[i] && needed <= (isRibbon(child) ? maxRibbonCount : mostUnasked)) {
      child.count = std::max(child.count, needed);
    }
  }
}

}  // namespace spindrift::ui
