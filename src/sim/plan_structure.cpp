// Plans a layer's structure, which decides the shaders and loops that it uses.

#include <algorithm>

#include "scene/fields.hpp"
#include "scene/formulas.hpp"
#include "sim/picture_obstacles.hpp"

namespace spindrift {

namespace {

kernel::Tint tintOf(const Layer& layer) {
  return emitsVideo(layer.emitter)               ? kernel::tintSampled
         : !isChild(layer)                       ? kernel::tintNone
         : assembles(layer)                      ? kernel::tintMorphing
         : layer.emitter.inheritColor != Track() ? kernel::tintInherited
                                                 : kernel::tintNone;
}

}  // namespace

std::uint32_t bitOf(kernel::SpawnEvent spawnEvent) {
  return 1U << (kernel::firstSpawnEventBit + spawnEvent);
}

bool isPlain(const Force& force) {
  return !force.muted && !fieldKindOf(force.kind) && !isFormula(force);
}

LayerPlan planStructure(const Layer& layer) {
  static const int homeKind = forceKind("home");
  LayerPlan plan;
  kernel::ShaderKey& key = plan.key;
  plan.count = static_cast<std::uint32_t>(layer.count);
  key.dimensions = static_cast<int>(layer.dimensions);
  for (const Force& force : layer.forces) {
    if (isPlain(force)) {
      plan.forces.push_back({force.kind, force.strength.varies(), force.falloff != Track(),
                             force.when != When::always});
      key.motion.needsHome |= force.kind == homeKind;
    }
  }
  key.motion.obstacleCount = std::ranges::count_if(layer.obstacles, [](const Obstacle& obstacle) {
    return !obstacle.muted && !isPicture(obstacle);
  });
  key.birth.emitter = layer.emitter.shape;
  key.birth.aimsOutward = layer.emitter.aim == Aim::outward;
  key.birth.addsVelocity =
      layer.emitter.velocityX != Range() || layer.emitter.velocityY != Range() ||
      (is3d(layer) && layer.emitter.velocityZ != Range()) || layer.emitter.inherit != Track();
  key.birth.clumps = layer.emitter.clumps > 0;
  key.birth.scatters = layer.emitter.scatter != Track();
  key.birth.samplesColor = emitsVideo(layer.emitter);
  key.motion.release = layer.release.order;
  key.motion.motion = layer.motion.kind;
  key.motion.movesFirst = layer.motion.order == StepOrder::moveFirst;
  key.motion.snaps = layer.motion.snap;
  key.motion.wraps = layer.motion.wrap;
  key.motion.diesOfAge = layer.death.age;
  key.motion.diesOfPlace = layer.death.outside || layer.death.floor != Death().floor;
  key.motion.feelsCollisions = key.motion.diesOfCollision = layer.death.collision;
  key.motion.landing = layer.assemble.order;
  key.drawing.assembles = assembles(layer);
  key.motion.hasParent = isChild(layer);
  key.motion.ribbons = isRibbon(layer);
  key.drawing.tint = tintOf(layer);
  plan.columns = kernel::columnsFor(key.dimensions) + (assembles(layer) ? kernel::flightExtra + 1
                                                       : key.drawing.tint != kernel::tintNone
                                                           ? kernel::tintExtra + 1
                                                           : 0);
  for (const FieldBinding& binding : fieldBindingsOf(layer)) {
    plan.couplings.push_back({.kind = binding.kind});
    key.motion.coupled |= binding.force != nullptr;
    key.motion.wraps |= binding.kind == kernel::fieldSlime;
  }
  for (const auto& [program, force, ramp] : formulasOf(layer)) {
    plan.formulas.push_back({{program, force != nullptr ? force->sets : kernel::Sets(), ramp}});
    key.motion.coupled |= force != nullptr;
  }
  return plan;
}

LayerPlan planScheduled(const Layer& layer, const Schedule& schedule) {
  LayerPlan plan = planStructure(layer);
  // These layers pick image sites by key instead of by slot. The slots of one parent or pool would
  // cover only part of the image, and all particles of a ribbon must share a site.
  const bool separate = schedule.pools() > 1 || isRibbon(layer) || emitsVideo(layer.emitter) ||
                        (isChild(layer) && !assembles(layer));
  plan.key.birth.sitesByKey = hasSites(layer.emitter) && separate;
  plan.key.drawing.sliced = blendsInOrder(layer) && schedule.pools() > 1;
  return plan;
}

std::uint32_t spawnEventMaskOf(const Scene& scene, const Layer& layer) {
  std::uint32_t bits = 0;
  for (const Layer& child : scene.layers) {
    bits |= isChild(child) && !child.muted && child.emitter.from == layer.name
                ? bitOf(child.emitter.on)
                : 0;
  }
  return bits;
}

void planRelations(LayerPlan& plan, const Scene& scene, const Layer& layer, Moment moment) {
  plan.key.motion.pictureCount = static_cast<int>(solidPicturesOf(scene, layer).size());
  const std::uint32_t spawnEvents = spawnEventMaskOf(scene, layer);
  plan.key.motion.hasChildren = spawnEvents != 0;
  plan.key.motion.feelsCollisions |= (spawnEvents & bitOf(kernel::spawnOnCollision)) != 0;
  plan.key.motion.passesColorOn = std::ranges::any_of(scene.layers, [&](const Layer& child) {
    return !child.muted && tintOf(child) != kernel::tintNone && child.emitter.from == layer.name;
  });
  if (plan.key.motion.passesColorOn != 0) {
    planColor(plan, layer, moment);
  }
}

}  // namespace spindrift
