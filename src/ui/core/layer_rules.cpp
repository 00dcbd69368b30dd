#include "ui/core/layer_rules.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "import/own_models.hpp"
#include "scene/animation.hpp"
#include "scene/fields.hpp"
#include "scene/formulas.hpp"
#include "scene/parameters.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/plan.hpp"
#include "sim/sub_emitter_slots.hpp"

namespace spindrift::ui {

namespace {

/// A one-shot effect would use up its particles, and a long interval would skip most beats.
void prepareForTriggers(Layer& layer) {
  Emitter& emitter = layer.emitter;
  layer.rebirth = layer.rebirth == Rebirth::never ? Rebirth::cycle : layer.rebirth;
  emitter.duration = 0;
  emitter.interval = std::min(emitter.interval, 0.2);
  const double room =
      real(layer.count) / std::max(std::ceil(peakOf(layer.life) / emitter.interval), 1.0);
  emitter.burst = std::clamp(std::floor(room), 1.0, emitter.burst);
}

/// Each parent particle gets as many children as stay cheap, up to the whole of a one-shot effect.
/// A start that is later than the parent's could miss them all.
void prepareSubEmitter(const Scene& scene, Layer& layer) {
  const double parents = real(parentCountOf(scene, layer));
  Emitter& emitter = layer.emitter;
  const double whole =
      emitter.emission == Emission::once && !emitsPicture(emitter) ? real(layer.count) : 100;
  emitter.burst = std::max(std::min(std::floor(2e5 / parents), whole), 1.0);
  emitter.rate = std::clamp(std::floor(2e5 / parents), 1.0, 60.0);
  const Layer* parent = parentOf(scene, layer);
  emitter.start =
      assembles(layer) && parent != nullptr ? std::min(emitter.start, parent->emitter.start) : 0;
  emitter.duration = 0;
}

/// An image or a text assembles once, and is then drawn solid.
void prepareToAssemble(Layer& layer) {
  if (emitsPicture(layer.emitter)) {
    layer.emitter.emission = Emission::once;
    layer.rebirth = Rebirth::never;
    layer.release.solid = true;
  }
}

/// Pinned particles cannot move, and free ones do not follow the emitter as it turns.
void unpin(Layer& layer) {
  if (layer.motion.kind == kernel::movePinned) {
    layer.motion.kind = kernel::moveFree;
    layer.emitter.turn = Track(valueAt(layer.emitter.turn, {}));
  }
}

/// A model that would stand for ever dies away once it is let go, and does not come back.
void prepareToDissolve(Layer& layer) {
  unpin(layer);
  if (!layer.death.age) {
    layer.death.age = true;
    layer.life = {1, 3};
  }
  if (layer.emitter.emission == Emission::once) {
    layer.rebirth = Rebirth::never;
  }
}

/// Each parent particle dies as it is released, and its child has time to fly to the new picture.
void prepareToMorph(Scene& scene, Layer& layer) {
  constexpr double flight = 1.5;
  const auto parent = std::ranges::find(scene.layers, layer.emitter.from, &Layer::name);
  if (parent == scene.layers.end() || !(holdsSolid(*parent) || emitsModel(*parent))) {
    return;
  }
  if (emitsModel(*parent)) {
    prepareToDissolve(*parent);
  }
  if (parent->release.order == kernel::releaseNone) {
    parent->release.order = layer.assemble.order;
  }
  parent->life = 0;
  layer.count = parent->count;
  layer.emitter.burst = Emitter().burst;
  layer.assemble.time =
      std::clamp(releaseEndOf(*parent) + flight - layer.emitter.start, 0.0, maxPhaseSeconds);
  const double life = layer.death.age ? peakOf(layer.life) : 0;
  scene.duration = std::clamp(std::ceil(releaseEndOf(layer) + life), scene.duration, maxSeconds);
}

void prepareModel(const Scene& scene, Layer& layer, const Layer& was) {
  const Layer* parent = parentOf(scene, layer);
  if (parent != nullptr && !isChild(was) && emitsModel(*parent) && !assembles(layer)) {
    layer.assemble.order = kernel::releaseWipe;
  }
  if (layer.release.order != kernel::releaseNone && was.release.order == kernel::releaseNone) {
    prepareToDissolve(layer);
  }
  if (layer.forces.size() > was.forces.size() || (assembles(layer) && !assembles(was))) {
    unpin(layer);
  }
}

/// A ribbon shows the path of its source, and needs about one particle for each tick of its life.
void prepareRibbon(const Scene& scene, Layer& layer) {
  Emitter& emitter = layer.emitter;
  if (isChild(layer)) {
    emitter.on = kernel::spawnWhileAlive;
    emitter.speed = 0;
  }
  emitter.emission = Emission::stream;
  layer.rebirth = Rebirth::cycle;
  const double points = std::max(std::ceil(peakOf(layer.life) * real(scene.tickRate)), 2.0);
  layer.count = std::min(std::llround(points) * parentCountOf(scene, layer), 1LL * maxRibbonCount);
}

/// Code that no longer compiles waits as a draft, where its box shows the error.
void setAsideIfInvalid(const Layer& layer, auto& owner, formula::ResultType type,
                       const std::string& standIn) {
  try {
    programOf(layer, owner.code, type);
  } catch (const formula::FormulaError&) {
    const bool isOwn = owner.code != usualFormulaIn(2) && owner.code != usualFormulaIn(3);
    owner.draft = isOwn && owner.draft.empty() ? owner.code : owner.draft;
    owner.code = standIn;
  }
}

bool showSamePicture(const Emitter& a, const Emitter& b) {
  return emitsPicture(a) && a.shape == b.shape &&
         (a.shape == kernel::emitText ? a.text == b.text : a.image == b.image);
}

bool shareField(const Layer& a, const Layer& b) {
  return std::ranges::any_of(a.forces, [&](const Force& force) {
    return !force.field.empty() && std::ranges::count(b.forces, force.field, &Force::field) > 0;
  });
}

}  // namespace

bool followsPictureOf(const Scene& scene, const Layer& follower, const Layer& leader) {
  const auto firstShowingIt = [&](const auto& wanted) {
    const auto found = std::ranges::find_if(scene.layers, [&](const Layer& layer) {
      return showSamePicture(layer.emitter, leader.emitter) && wanted(layer);
    });
    return found != scene.layers.end() ? &*found : nullptr;
  };
  const auto emitsAlike = [&](const Layer& layer) {
    return layer.emitter.emission == leader.emitter.emission;
  };
  const Layer* solid = firstShowingIt(holdsSolid);
  return !holdsSolid(follower) && showSamePicture(follower.emitter, leader.emitter) &&
         (solid != nullptr ? solid == &leader
                           : firstShowingIt(emitsAlike) == &leader && !emitsAlike(follower) &&
                                 shareField(follower, leader));
}

void prepareForDepth(Layer& layer, const Layer& was) {
  const kernel::EmitterShape shape = layer.emitter.shape;
  const bool isSolid =
      shape == kernel::emitSphere || shape == kernel::emitBall || shape == kernel::emitModel;
  if ((isSmoke(layer) && !isSmoke(was)) ||
      (isSolid && shape != was.emitter.shape && fieldBindingsOf(layer).empty())) {
    layer.dimensions = 3;
  } else if (isSmoke(layer) && !is3d(layer)) {
    layer.blend = kernel::blendAdd;
  }
  if (layer.dimensions == was.dimensions &&
      (!is3d(layer) || layer.forces.size() <= was.forces.size())) {
    return;
  }
  for (Force& force : layer.forces) {
    if (isFormula(force)) {
      setAsideIfInvalid(layer, force, formula::ResultType::vector,
                        usualFormulaIn(layer.dimensions));
    }
  }
  for (Gradient* gradient : {&layer.color, &layer.opacity, &layer.size, &layer.rotation}) {
    if (gradient->over == kernel::overFormula) {
      setAsideIfInvalid(layer, *gradient, formula::ResultType::number, "age / life");
    }
  }
}

bool morphs(const Layer& layer) { return isChild(layer) && assembles(layer); }

void prepareForNewRoles(Scene& scene, Layer& layer, const Layer& was) {
  const auto becomes = [&](auto role) { return role(layer) && !role(was); };
  if (becomes([](const Layer& each) { return isTriggered(each.emitter); })) {
    prepareForTriggers(layer);
  }
  if (emitsModel(layer)) {
    prepareModel(scene, layer, was);
  }
  if (becomes(isChild)) {
    prepareSubEmitter(scene, layer);
  }
  if (becomes(assembles)) {
    prepareToAssemble(layer);
  }
  if (becomes(morphs)) {
    prepareToMorph(scene, layer);
  }
  // A layer that is reborn on a cycle would emit "once" in every life.
  if (becomes([](const Layer& each) { return each.emitter.emission == Emission::once; }) &&
      layer.rebirth == Rebirth::cycle && scene.loop == 0) {
    layer.rebirth = Rebirth::never;
  }
  if (becomes(isRibbon) || (isRibbon(layer) && isChild(layer) != isChild(was))) {
    prepareRibbon(scene, layer);
  }
}

}  // namespace spindrift::ui
