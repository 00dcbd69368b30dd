// What a layer is made of, which decides the shaders and loops that it gets.

#include <algorithm>

#include "scene/fields.hpp"
#include "scene/formulas.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

kernel::Tint tintOf(const Layer& layer) {
  return !isChild(layer)                         ? kernel::tintNone
         : assembles(layer)                      ? kernel::tintMorphing
         : layer.emitter.inheritColor != Track() ? kernel::tintInherited
                                                 : kernel::tintNone;
}

}  // namespace

std::uint32_t bitOf(kernel::Occasion occasion) {
  return 1U << (kernel::firstOccasionBit + occasion);
}

bool isPlain(const Force& force) {
  return !force.muted && !fieldKindOf(force.kind) && !isFormula(force);
}

LayerPlan planStructure(const Layer& layer) {
  static const int homeKind = forceKind("home");
  LayerPlan plan;
  kernel::Form& form = plan.form;
  plan.count = static_cast<std::uint32_t>(layer.count);
  for (const Force& force : layer.forces) {
    if (isPlain(force)) {
      plan.forces.push_back({force.kind, force.strength.varies(), force.falloff != Track(),
                             force.when != When::always});
      form.motion.needsHome |= force.kind == homeKind;
    }
  }
  for (const Obstacle& obstacle : layer.obstacles) {
    form.motion.obstacleCount += !obstacle.muted;
  }
  form.birth.emitter = layer.emitter.shape;
  form.birth.aimsOutward = layer.emitter.aim == Aim::outward;
  form.birth.addsVelocity = layer.emitter.velocityX != Range() ||
                            layer.emitter.velocityY != Range() || layer.emitter.inherit != Track();
  form.birth.clumps = layer.emitter.clumps > 0;
  form.birth.scatters = layer.emitter.scatter != Track();
  form.motion.release = layer.release.order;
  form.motion.motion = layer.motion.kind;
  form.motion.movesFirst = layer.motion.order == StepOrder::moveFirst;
  form.motion.snaps = layer.motion.snap;
  form.motion.wraps = layer.motion.wrap;
  form.motion.diesOfAge = layer.death.age;
  form.motion.diesOfPlace = layer.death.outside || layer.death.floor != Death().floor;
  form.motion.feelsCollisions = form.motion.diesOfCollision = layer.death.collision;
  form.motion.landing = layer.assemble.order;
  form.drawing.assembles = assembles(layer);
  form.motion.hasParent = isChild(layer);
  form.motion.strung = isRibbon(layer);
  form.drawing.tint = tintOf(layer);
  plan.columns = assembles(layer)                        ? kernel::flightColumn + 1
                 : form.drawing.tint != kernel::tintNone ? kernel::tintColumn + 1
                                                         : kernel::particleColumns;
  for (const Tie& tie : tiesOf(layer)) {
    plan.couplings.push_back({.kind = tie.kind});
    form.motion.coupled |= tie.force != nullptr;
    form.motion.wraps |= tie.kind == kernel::fieldSlime;
  }
  for (const auto& [program, force, ramp] : formulasOf(layer)) {
    plan.formulas.push_back({{program, force != nullptr ? force->sets : kernel::Sets(), ramp}});
    form.motion.coupled |= force != nullptr;
  }
  return plan;
}

LayerPlan planScheduled(const Layer& layer, const Schedule& schedule) {
  LayerPlan plan = planStructure(layer);
  // One parent's slots would take only a corner of the picture, and a ribbon's must be alike.
  const bool apart =
      schedule.pools() > 1 || isRibbon(layer) || (isChild(layer) && !assembles(layer));
  plan.form.birth.sitesByKey = emitsPicture(layer.emitter) && apart;
  plan.form.drawing.sliced = layer.blend != kernel::blendAdd && schedule.pools() > 1;
  return plan;
}

std::uint32_t occasionsOf(const Scene& scene, const Layer& layer) {
  std::uint32_t bits = 0;
  for (const Layer& child : scene.layers) {
    bits |= isChild(child) && !child.muted && child.emitter.from == layer.name
                ? bitOf(child.emitter.on)
                : 0;
  }
  return bits;
}

void planParenthood(LayerPlan& plan, const Scene& scene, const Layer& layer, Moment moment) {
  const std::uint32_t occasions = occasionsOf(scene, layer);
  plan.form.motion.hasChildren = occasions != 0;
  plan.form.motion.feelsCollisions |= (occasions & bitOf(kernel::atCollision)) != 0;
  plan.form.motion.passesColorOn = std::ranges::any_of(scene.layers, [&](const Layer& child) {
    return !child.muted && tintOf(child) != kernel::tintNone && child.emitter.from == layer.name;
  });
  if (plan.form.motion.passesColorOn != 0) {
    planHue(plan, layer, moment);
  }
}

}  // namespace spindrift
