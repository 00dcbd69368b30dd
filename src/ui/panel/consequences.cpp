#include "ui/panel/consequences.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/animation.hpp"
#include "scene/parameters.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/plan.hpp"
#include "sim/sub_emitter_slots.hpp"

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

/// As many children to a parent as stay cheap.
void readyForParent(const Scene& scene, Layer& layer) {
  const double parents = real(parentCountOf(scene, layer));
  Emitter& emitter = layer.emitter;
  emitter.burst = std::clamp(std::floor(2e5 / parents), 1.0, 100.0);
  emitter.rate = std::clamp(std::floor(2e5 / parents), 1.0, 60.0);
  emitter.duration = 0;
}

/// A picture assembles once, and is then itself.
void readyToAssemble(Layer& layer) {
  if (emitsPicture(layer.emitter)) {
    layer.emitter.emission = Emission::once;
    layer.rebirth = Rebirth::never;
    layer.release.solid = true;
  }
}

/// The parent's particles give way to the child's as they are let go, and those land in good time.
void readyToMorph(Scene& scene, Layer& layer) {
  constexpr double flight = 1.5;
  Layer& parent = scene.layers[parentOf(scene, layer) - scene.layers.data()];
  if (!holdsSolid(parent)) {
    return;
  }
  parent.release.order =
      parent.release.order == kernel::releaseNone ? layer.assemble.order : parent.release.order;
  parent.life = 0;
  layer.count = parent.count;
  layer.emitter.burst = Emitter().burst;
  layer.assemble.time =
      std::clamp(releaseEndOf(parent) + flight - layer.emitter.start, 0.0, maxPhaseSeconds);
  scene.duration = std::max(scene.duration, std::ceil(releaseEndOf(layer) + peakOf(layer.life)));
}

/// A ribbon shows the way that its source went, and needs about a particle for each tick of that.
void readyForRibbons(const Scene& scene, Layer& layer) {
  Emitter& emitter = layer.emitter;
  if (isChild(layer)) {
    emitter.on = kernel::spawnWhileAlive;
    emitter.speed = 0;
  }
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
      once_(scene.layers[layer].emitter.emission == Emission::once),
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
  if (isChild(layer) && assembles(layer) && !(child_ && assembling_)) {
    readyToMorph(edited, layer);
  }
  // On a cycle, "once" is once in each life.
  if (layer.emitter.emission == Emission::once && !once_ && layer.rebirth == Rebirth::cycle &&
      edited.loop == 0) {
    layer.rebirth = Rebirth::never;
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
