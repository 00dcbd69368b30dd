#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "base/numbers.hpp"
#include "scene/artwork.hpp"
#include "scene/force_table.hpp"
#include "scene/formulas.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/picture_obstacles.hpp"
#include "sim/seeds.hpp"

namespace spindrift {

namespace {

constexpr double turnsPerDegree = 1.0 / 360;

double unitRandom(std::uint64_t bits) { return std::ldexp(real(bits >> 11), -53); }

/// A leash holds only x and y.
glm::dvec3 placeFrom(const Place& place, glm::dvec3 anchor, Moment moment) {
  const glm::dvec3 point = anchor + glm::dvec3(valueAt(place.offset, moment));
  const glm::dvec2 planar = point;
  const double stretch = glm::distance(planar, place.post);
  return place.leash > 0 && stretch > place.leash
             ? glm::dvec3(place.post + (planar - place.post) * (place.leash / stretch), point.z)
             : point;
}

glm::dvec3 ownArgument(OwnValue form, glm::dvec3 value, double tickRate) {
  if (form == OwnValue::normalized) {
    return value != glm::dvec3() ? glm::normalize(value) : glm::dvec3(0, 0, 1);
  }
  return form == OwnValue::keptPerTick ? glm::exp(-value / tickRate) : value;
}

/// A gradient's formula uses the coordinate system of the layer's first formula force.
const Force& frameForceOf(const Layer& layer, const FormulaUse& use) {
  static const Force usual = makeForce(forceKind("formula"));
  const auto first = std::ranges::find_if(layer.forces, isFormula);
  return use.force != nullptr ? *use.force : first != layer.forces.end() ? *first : usual;
}

class TickPlanner {
 public:
  TickPlanner(const Scene& scene, const Layer& layer, const TickContext& context)
      : scene_(scene),
        layer_(layer),
        context_(context),
        moment_(context.now.moment),
        tickRate_(real(scene.tickRate)),
        seed_(hashCombine(hashCombine(0, scene.seed), layer.name)) {}

  [[nodiscard]] kernel::Births births() const {
    kernel::Births births = context_.births;
    births.seed = static_cast<std::uint32_t>(hashCombine(seed_, context_.tick));
    births.flow = narrow(number(layer_.emitter.flow) *
                         (context_.sites != nullptr ? context_.sites->flow : 1));
    return births;
  }

  [[nodiscard]] kernel::Emitter emitter() const {
    const Emitter& emitter = layer_.emitter;
    const glm::dvec3 at = place(emitter.at);
    const glm::dvec3 before = locate(emitter.at, scene_, layer_, context_.before);
    kernel::Emitter plan{};
    plan.angle = intervalOf(emitter.angle, moment_, turnsPerDegree);
    plan.speed = intervalOf(emitter.speed, moment_);
    plan.life = intervalOf(layer_.life, moment_, tickRate_);
    plan.at = narrow(at + burstOffset());
    plan.before = narrow(before + burstOffset());
    plan.velocityX = intervalOf(emitter.velocityX, moment_);
    plan.velocityY = intervalOf(emitter.velocityY, moment_);
    plan.velocityZ = intervalOf(emitter.velocityZ, moment_);
    const glm::vec3 inherited =
        narrow((at - before) * tickRate_ * (isChild(layer_) ? 0 : number(emitter.inherit)));
    plan.velocityX.low += inherited.x;
    plan.velocityY.low += inherited.y;
    plan.velocityZ.low += inherited.z;
    plan.seed = static_cast<std::uint32_t>(seed_);
    planShape(plan);
    planRelease(plan);
    return plan;
  }

  [[nodiscard]] kernel::Assembly assembly() const {
    const Assembly& assembly = layer_.assemble;
    if (!assembles(layer_)) {
      return {};
    }
    const double last = std::max(std::round(assembly.time * tickRate_), 1.0);
    const double span = std::min(std::round(assembly.duration * tickRate_), last - 1);
    return {.flight = intervalOf(assembly.flight, moment_, tickRate_),
            .distance = intervalOf(assembly.distance, moment_),
            .direction = intervalOf(assembly.direction, moment_, turnsPerDegree),
            .curve = intervalOf(assembly.curve, moment_),
            .wipe = wipeAlong(assembly.angle),
            .firstLanding = narrow(last - span),
            .landingSpan = narrow(span),
            .jitter = narrow(assembly.jitter),
            .lastLanding = static_cast<int>(last),
            .lateness = isChild(layer_) ? static_cast<int>(std::clamp<std::int64_t>(
                                              context_.sinceStart, 0, 1 << 20))
                                        : 0,
            .shifts = context_.emitterMoved ? 1 : 0};
  }

  /// connectSpawnEvents() fills in the buffer offsets later.
  [[nodiscard]] kernel::SubEmitterLink link() const {
    const std::int64_t parents = parentCountOf(scene_, layer_);
    const double tint =
        assembles(layer_) ? 0 : std::clamp(number(layer_.emitter.inheritColor), 0.0, 1.0);
    return {.parents = static_cast<int>(parents),
            .inverseParents = narrow(1 / real(parents)),
            .awaited = bitOf(layer_.emitter.on),
            .reported = spawnEventMaskOf(scene_, layer_),
            .inherit = narrow(number(layer_.emitter.inherit)),
            .tintShare = static_cast<std::uint32_t>(std::lround(tint * 255)) << 24,
            .ring = static_cast<std::uint32_t>(std::max<std::int64_t>(context_.ring, 1))};
  }

  [[nodiscard]] kernel::Kinematics kinematics() const {
    const Motion& motion = layer_.motion;
    return {.angularSpeed = intervalOf(motion.angularSpeed, moment_, turnsPerDegree / tickRate_),
            .startRadius = intervalOf(motion.startRadius, moment_),
            .endRadius = intervalOf(motion.endRadius, moment_),
            .center = narrow(place(motion.center)),
            .stage = narrow(scene_.size),
            .inverseStage = narrow(1.0 / scene_.size),
            .dt = narrow(1 / tickRate_),
            .tickRate = narrow(tickRate_),
            .floorLevel = narrow(number(layer_.death.floor)),
            .margin = narrow(layer_.death.outside ? number(layer_.death.margin) : 1e7)};
  }

  [[nodiscard]] kernel::Force force(const Force& force) const {
    kernel::Force plan{
        .strength = intervalOf(force.strength, moment_),
        .at = narrow(place(force.at)),
        .inverseReachSquared = inverseReachSquaredOf(force, moment_),
        .phase = phaseOf(force.evolve),
        .salt = static_cast<std::uint32_t>(hashCombine(hashCombine(0, scene_.seed), force.name)),
        .octaves = static_cast<int>(force.octaves),
        .kind = actsUnder(force, context_.now.pointer) ? force.kind : -1};
    const std::size_t ownCount = std::min(force.own.size(), std::size(plan.own));
    for (std::size_t i = 0; const ForceParameter& parameter : parametersOf(force.kind)) {
      if (const auto* own = std::get_if<OwnValue>(&parameter.storage);
          own != nullptr && i < ownCount) {
        plan.own[i] = narrow(ownArgument(*own, valueAt(force.own[i], moment_), tickRate_));
        ++i;
      }
    }
    return plan;
  }

 private:
  [[nodiscard]] double number(const Track& track) const { return numberAt(track, moment_); }
  [[nodiscard]] glm::dvec2 vector(const Track& track) const { return valueAt(track, moment_); }
  [[nodiscard]] glm::dvec3 place(const Place& at) const {
    return locate(at, scene_, layer_, context_.now);
  }

  [[nodiscard]] glm::dvec3 burstOffset() const {
    if (layer_.emitter.emission != Emission::bursts || isChild(layer_)) {
      return {};
    }
    const std::uint64_t bits = hashCombine(~seed_, context_.burst);
    return (glm::dvec3(unitRandom(bits), unitRandom(hashCombine(bits, 0)),
                       unitRandom(hashCombine(bits, 1))) -
            0.5) *
           glm::dvec3(valueAt(layer_.emitter.wander, moment_));
  }

  /// Noise that is too slow for a full cycle within the loop oscillates at the same speed instead.
  [[nodiscard]] std::uint32_t phaseOf(double perSecond) const {
    double turns = perSecond > 0 ? cyclesAt(1 / perSecond, moment_) : 0;
    if (moment_.loop > 0 && perSecond * moment_.loop < 0.75) {
      turns = perSecond * moment_.loop / 4 *
              std::sin(2 * std::numbers::pi * moment_.seconds / moment_.loop);
    }
    return static_cast<std::uint32_t>(std::llround(std::ldexp(turns - std::floor(turns), 32)));
  }

  /// The width and height of the emitter's shape, before it is rotated.
  [[nodiscard]] glm::dvec2 extent() const {
    const Emitter& emitter = layer_.emitter;
    if (context_.sites != nullptr) {
      return fittedInto(vector(emitter.size), context_.sites->size);
    }
    if (emitter.shape == kernel::emitLine) {
      return {number(emitter.length), number(emitter.thickness)};
    }
    return emitter.shape == kernel::emitBox ? vector(emitter.size)
                                            : glm::dvec2(2 * number(emitter.radius));
  }

  void planShape(kernel::Emitter& plan) const {
    const Emitter& emitter = layer_.emitter;
    plan.axis = narrow(directionOf(number(emitter.rotation)));
    plan.orientation = orientationOf(emitter.tilt, emitter.turn, moment_);
    plan.size = narrow(extent());
    plan.depth = narrow(number(emitter.depth) +
                        (emitter.shape == kernel::emitBox ? valueAt(emitter.size, moment_).z : 0));
    plan.radius = narrow(number(emitter.radius));
    plan.thickness = narrow(number(emitter.thickness));
    plan.focus = narrow(number(emitter.focus));
    plan.arms = static_cast<float>(emitter.arms);
    plan.inverseArms = 1 / plan.arms;
    plan.twist = narrow(number(emitter.twist) * turnsPerDegree);
    plan.armWidth = narrow(number(emitter.armWidth));
    plan.clumps = static_cast<float>(emitter.clumps);
    plan.scatter = narrow(number(emitter.scatter));
    if (const Sites* sites = context_.sites) {
      plan.imageCorner = narrow(extent() / -2.0);
      plan.imagePixel = narrow(extent().x / sites->size.width);
      plan.siteBits = sites->lengthBits;
      plan.keptSites = static_cast<std::uint32_t>(sites->places.size());
    }
  }

  [[nodiscard]] glm::vec2 wipeAlong(double angle) const {
    const glm::dvec2 size = extent();
    const glm::dvec2 local = directionOf(angle - number(layer_.emitter.rotation));
    const double across = std::abs(local.x) * size.x + std::abs(local.y) * size.y;
    return narrow(directionOf(angle) / std::max(across, 1.0));
  }

  void planRelease(kernel::Emitter& plan) const {
    const Release& release = layer_.release;
    const glm::dvec2 size = extent();
    plan.wipe = wipeAlong(number(release.angle));
    plan.releaseScale = narrow(2 / std::max({size.x, size.y, 1.0}));
    plan.releaseStart = narrow(number(release.start) * tickRate_);
    plan.releaseSpan = narrow(number(release.duration) * tickRate_);
    plan.releaseJitter = narrow(number(release.jitter));
  }

  const Scene& scene_;
  const Layer& layer_;
  const TickContext& context_;
  Moment moment_;
  double tickRate_;
  std::uint64_t seed_;
};

}  // namespace

glm::vec4 orientationOf(const Track& tilt, const Track& turn, Moment moment) {
  const glm::dvec2 x = directionOf(numberAt(tilt, moment) / -2);
  const glm::dvec2 y = directionOf(numberAt(turn, moment) / -2);
  return narrow(glm::dvec4(y.x * x.y, y.y * x.x, -y.y * x.y, y.x * x.x));
}

kernel::Interval intervalOf(const Range& range, Moment moment, double factor) {
  const double low = numberAt(range.min, moment) * factor;
  return {narrow(low), narrow(numberAt(range.max, moment) * factor - low), range.distribution};
}

Pointer scriptedPointer(const Scene& scene, Moment moment) {
  const Place& path = scene.pointer.path;
  return {
      placeFrom(path, {path.anchor == Anchor::stage ? glm::dvec2() : scene.size / 2.0, 0}, moment),
      numberAt(scene.pointer.pressed, moment) >= 0.5};
}

glm::dvec3 locate(const Place& place, const Scene& scene, const Instant& instant) {
  return placeFrom(place,
                   {place.anchor == Anchor::stage     ? glm::dvec2()
                    : place.anchor == Anchor::pointer ? instant.pointer.at
                                                      : scene.size / 2.0,
                    0},
                   instant.moment);
}

glm::dvec3 locate(const Place& place, const Scene& scene, const Layer& layer,
                  const Instant& instant) {
  return place.anchor == Anchor::emitter && layer.emitter.at.anchor != Anchor::emitter
             ? placeFrom(place, locate(layer.emitter.at, scene, instant), instant.moment)
             : locate(place, scene, instant);
}

bool actsUnder(const Force& force, const Pointer& pointer) {
  return force.when == When::always || (force.when == When::pressed) == pointer.pressed;
}

float inverseReachSquaredOf(const Force& force, Moment moment) {
  const double reach = numberAt(force.falloff, moment);
  return reach > 0 ? narrow(1 / std::max(reach * reach, 1e-4)) : 0;
}

kernel::Obstacle planObstacle(const Scene& scene, const Layer& layer, const Obstacle& obstacle,
                              const Instant& instant) {
  const auto number = [&](const Track& track) { return numberAt(track, instant.moment); };
  const bool walls = obstacle.kind == kernel::hitWalls;
  const glm::dvec2 size = walls ? scene.size
                          : obstacle.kind == kernel::hitLine
                              ? glm::dvec2(number(obstacle.length), 1)
                          : obstacle.kind == kernel::hitCircle || obstacle.kind == kernel::hitSphere
                              ? glm::dvec2(2 * number(obstacle.radius))
                              : glm::dvec2(valueAt(obstacle.size, instant.moment));
  constexpr double endless = 1e7;
  const double depth =
      obstacle.kind == kernel::hitBox ? valueAt(obstacle.size, instant.moment).z : 0;
  return {.bounce = intervalOf(obstacle.bounce, instant.moment),
          .at = narrow(walls ? glm::dvec3(scene.size / 2.0, 0)
                             : locate(obstacle.at, scene, layer, instant)),
          .halfSize = narrow(glm::dvec3(size, depth > 0 ? depth : endless) / 2.0),
          .orientation = orientationOf(obstacle.tilt, obstacle.turn, instant.moment),
          .axis = narrow(directionOf(number(obstacle.rotation))),
          .friction = narrow(number(obstacle.friction)),
          .kind = obstacle.kind};
}

kernel::Tick planTick(const Scene& scene, const Layer& layer, const TickContext& context) {
  const TickPlanner planner(scene, layer, context);
  kernel::Tick tick{planner.births(), planner.emitter(), planner.kinematics(), planner.assembly(),
                    planner.link()};
  kernel::Force* nextForce = tick.forces;
  for (const Force& force : layer.forces) {
    if (isPlain(force)) {
      *nextForce++ = planner.force(force);
    }
  }
  kernel::Obstacle* nextObstacle = tick.obstacles;
  for (const Obstacle& obstacle : layer.obstacles) {
    if (!obstacle.muted && !isPicture(obstacle)) {
      *nextObstacle++ = planObstacle(scene, layer, obstacle, context.now);
    }
  }
  kernel::PictureObstacle* nextPicture = tick.pictures;
  for (const SolidPicture picture : solidPicturesOf(scene, layer)) {
    *nextPicture++ = context.distances->plan(scene, layer, picture, context.now, context.before);
  }
  return tick;
}

void planFormulas(LayerPlan& plan, const Scene& scene, const Layer& layer, const Instant& instant) {
  const Moment moment = instant.moment;
  const double dt = 1 / real(scene.tickRate);
  for (std::size_t index = 0; const FormulaUse& use : formulasOf(layer)) {
    const Force& force = frameForceOf(layer, use);
    const glm::dvec3 at = locate(force.at, scene, layer, instant);
    const glm::dvec3 scale = glm::dvec3(1, force.yUp ? -1 : 1, 1) *
                             std::max(numberAt(ownValue(force, "scale"), moment), 0.001);
    const double lag =
        force.sets == kernel::setsVelocity ? numberAt(ownValue(force, "lag"), moment) : 0;
    const int ticksBack = use.force != nullptr ? 1 : 0;
    FormulaPlan& formula = plan.formulas.at(index++);
    formula.frame = {.at = narrow(at),
                     .scale = narrow(scale),
                     .inverseScale = narrow(1.0 / scale),
                     .time = narrow(moment.seconds - ticksBack * dt),
                     .dt = narrow(dt),
                     .tickRate = narrow(real(scene.tickRate)),
                     .kept = lag > 0 ? narrow(std::exp(-dt / lag)) : 0,
                     .inverseReachSquared = inverseReachSquaredOf(force, moment),
                     .ticksBack = ticksBack,
                     .acts = actsUnder(force, instant.pointer) ? 1 : 0};
    const glm::dvec2 pointer = (glm::dvec3(instant.pointer.at, 0) - at) / scale;
    for (const auto& [constant, name] : use.program->numbers) {
      formula.numbers.push_back(formula::sanitized(
          name.empty()                      ? constant
          : name == formula::pointerX       ? pointer.x
          : name == formula::pointerY       ? pointer.y
          : name == formula::pointerPressed ? (instant.pointer.pressed ? 1 : 0)
                                            : numberAt(layer.parameters.at(name), moment)));
    }
  }
}

}  // namespace spindrift
