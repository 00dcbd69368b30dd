#include "sim/plan_fields.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "base/numbers.hpp"
#include "scene/force_table.hpp"
#include "scene/keyframes.hpp"
#include "sim/seeds.hpp"
#include "sim/sweeps.hpp"

namespace spindrift {

namespace {

using enum kernel::FieldKind;

/// All of a field's particles in one cell add up to this, and one alone to no more than that.
constexpr double fullSum = 1 << 30;
constexpr double maxWeight = 1 << 21;

/// A pointer this fast, in stage pixels a second, has its whole grip.
constexpr double fullGripSpeed = 150;

/// How quickly a wall stops the liquid that touches it, in 1/s.
constexpr double wallDrag = 12;

/// Past this many, further particles would only cost time and precision. They follow the rest.
double mostDepositors(const FieldLayout& field) {
  const double perCell = field.kind == fieldAir || field.kind == fieldGravity ? 2
                         : field.kind == fieldSlime                           ? 4
                                                                              : 16;
  return std::clamp<double>(perCell * field.mesh.width * field.mesh.height, 1 << 16, 1 << 22);
}

/// Whether its script has just taken it to a key by a step.
bool pointerJumps(const Scene& scene, const Instant& now, double dt) {
  const Track& path = scene.pointer.path.offset;
  if (path.keys.empty() || now.pointer != scriptedPointer(scene, now.moment)) {
    return false;
  }
  const double length = path.repeat ? path.keys.back().at : 0;
  const double cycles = length > 0 ? cyclesAt(length, now.moment) : 0;
  const double time = length > 0 ? (cycles - std::floor(cycles)) * length : now.moment.seconds;
  const auto [first, end] = keysBetween(path, time - dt * 0.9999, time);
  return std::ranges::any_of(std::span(path.keys).subspan(first, end - first),
                             [](const Key& key) { return key.ease == Ease::step; });
}

}  // namespace

/// One member's parameters, with the first member's for those that are shared.
class FieldPlanner::Values {
 public:
  Values(const Force& own, const Force& first, Moment moment, double dt)
      : own_(own), first_(first), moment_(moment), dt_(dt) {}

  [[nodiscard]] glm::dvec2 vector(std::string_view key) const {
    const std::size_t place = ownPlaceOf(own_.kind, key);
    return valueAt((parametersOf(own_.kind)[place].shared ? first_ : own_).own.at(place), moment_);
  }
  double operator[](std::string_view key) const { return vector(key).x; }
  /// What a rate comes to in one tick.
  [[nodiscard]] double perTick(std::string_view key) const { return (*this)[key] * dt_; }
  /// What one tick leaves of something that decays at this rate.
  [[nodiscard]] float keptBy(std::string_view key) const { return narrow(std::exp(-perTick(key))); }

 private:
  const Force& own_;
  const Force& first_;
  Moment moment_;
  double dt_;
};

FieldPlanner::FieldPlanner(const Scene& scene, const FieldLayout& field, const Instant& now,
                           const Instant& before, std::int64_t tick)
    : scene_(scene),
      field_(field),
      now_(now),
      before_(before),
      tick_(tick),
      dt_(1 / real(scene.tickRate)) {
  for (const SharedField::Member& member : field.members) {
    const Layer& layer = scene.layers[member.layer];
    const Force* force = fieldBindingsOf(layer)[member.binding].force;
    shares_.push_back({&layer, force, force != nullptr ? peakOf(force->own.at(0)) : 1});
  }
  scaleDeposits();
}

/// Scales deposits by the count, so that more particles give a finer picture of the same field.
void FieldPlanner::scaleDeposits() {
  constexpr double slightest = 1e-6;
  double whole = slightest;
  for (const Share& share : shares_) {
    whole += share.peak;
  }
  sumPerAmount_ = fullSum / whole;
  for (Share& share : shares_) {
    const std::int64_t count = share.layer->count;
    const std::int64_t blocks = divideUp<std::int64_t>(count, kernel::blockSlots);
    const double room = std::max(mostDepositors(field_) * share.peak / whole, 1.0);
    const std::int64_t step =
        std::min<std::int64_t>(std::llround(std::ceil(real(count) / room)), blocks);
    const std::int64_t last = (blocks - 1) / step;
    share.step = static_cast<std::uint32_t>(step);
    share.depositors =
        real(last * kernel::blockSlots +
             std::min<std::int64_t>(count - last * step * kernel::blockSlots, kernel::blockSlots));
    sumPerAmount_ =
        std::min(sumPerAmount_, maxWeight * share.depositors / std::max(share.peak, slightest));
  }
}

kernel::Stirrer FieldPlanner::stirrer(double reach, double rate) const {
  const glm::dvec2 start = pointerJumps(scene_, now_, dt_) ? now_.pointer.at : before_.pointer.at;
  const glm::dvec2 path = now_.pointer.at - start;
  const double effort =
      now_.pointer.pressed ? 1 : std::min(glm::length(path) / dt_ / fullGripSpeed, 1.0);
  return {.from = narrow(start),
          .path = narrow(path),
          .velocity = narrow(path / dt_),
          .inversePathSquared = narrow(1 / std::max(glm::dot(path, path), 1e-4)),
          .inverseReachSquared = narrow(1 / std::max(reach * reach, 1e-4)),
          .grip = reach > 0 ? narrow(effort * (1 - std::exp(-rate * dt_))) : 0};
}

void FieldPlanner::planKind(kernel::Coupling& plan, const Values& values) const {
  const double cell = field_.mesh.spacing.x;
  if (field_.kind == fieldAir) {
    plan.stirrer = stirrer(values["stir"], 20);
    plan.heat = narrow(values.perTick("heat"));
    plan.kept = values.keptBy("drag");
    plan.wander = narrow(values["diffusion"] * std::sqrt(12 / dt_));  // Steps add their variances.
    plan.curl = narrow(std::min(values.perTick("curl"), 1.0));
    plan.lasting = values.keptBy("calm");
  } else if (field_.kind == fieldLiquid) {
    plan.stirrer = stirrer(values["stir"], 60);
    plan.gravity = narrow(values.vector("gravity") * dt_);
    plan.kept = values.keptBy("viscosity");
    plan.lasting = narrow(std::exp(-wallDrag * dt_));
  } else if (field_.kind == fieldSlime) {
    plan.stirrer = stirrer(values["stir"], 60);
    plan.speed = narrow(values["speed"]);
    plan.sight = narrow(values["sight"]);
    plan.sensorAngle = narrow(directionOf(values["angle"]));
    plan.turn = narrow(directionOf(std::clamp(values.perTick("turn"), -90.0, 90.0)));
    plan.wander = narrow(2 * std::min(values.perTick("wander") * std::numbers::pi / 180, 1.0));
    plan.lasting = narrow(std::exp(-dt_ / std::max(values["fade"], 1e-6)));
    plan.spread = 1 - values.keptBy("spread");
    plan.inverseCapacity = narrow(1 / values["capacity"]);
  } else if (field_.kind == fieldFlock) {
    // In cells. A disc with a density of 1 pulls on its own edge by π times its radius.
    double area = 0;
    for (const Share& share : shares_) {
      area += numberAt(share.force->own.at(0), now_.moment);
    }
    const double radius = std::max(std::sqrt(area / std::numbers::pi) / cell, 1.0);
    const double range = std::max(values["range"], 1.0);
    plan.stirrer = stirrer(values["stir"], 20);
    plan.speed = narrow(values["speed"]);
    plan.kept = values.keptBy("align");
    plan.lasting = narrow(std::exp(-2 * dt_));
    plan.wander = narrow(2 * values.perTick("wander"));
    plan.inverseRange = values["range"] > 0 ? narrow(1 / range) : 0;
    plan.homing = narrow(values["speed"] * std::min(4 * values.perTick("speed") / range, 1.0));
    plan.pull = narrow(values.perTick("gather") / (std::numbers::pi * radius));
    plan.push = narrow(values.perTick("apart") * radius);
  } else {
    constexpr double statedAt = 100;
    plan.stirrer = stirrer(values["stir"], 4);
    plan.pull =
        narrow(values.perTick("strength") * statedAt * cell / (scene_.size.x * scene_.size.y));
    plan.inverseRange = narrow(2.0 / std::max(field_.mesh.width, field_.mesh.height));
  }
}

kernel::Coupling FieldPlanner::coupling(std::size_t member) const {
  const Share& share = shares_[member];
  const glm::dvec2 spacing = field_.mesh.spacing;
  // An area is in px², and other amounts make a density of as much when spread over the stage.
  const bool byArea = field_.kind == fieldLiquid || field_.kind == fieldFlock;
  const double areaPerAmount = byArea ? 1 : scene_.size.x * scene_.size.y;
  kernel::Coupling plan{
      .lattice = field_.mesh,
      .stage = narrow(scene_.size),
      .inverseStage = narrow(1.0 / scene_.size),
      .flowPerSpeed = narrow(dt_ / spacing),
      .speedPerFlow = narrow(spacing / dt_),
      .dt = narrow(dt_),
      .tickRate = narrow(1 / dt_),
      .weight = narrow(sumPerAmount_ / share.depositors),
      .densityPerSum = narrow(areaPerAmount / (spacing.x * spacing.y) / sumPerAmount_),
      .seed = static_cast<std::uint32_t>(hashCombine(hashCombine(0, scene_.seed), tick_)),
      .kind = field_.kind,
      .acts = 1};
  if (const Force* force = share.force) {
    const double amount = std::clamp(numberAt(force->own.at(0), now_.moment), 0.0, share.peak);
    plan.acts = actsUnder(*force, now_.pointer);
    plan.weight = plan.acts != 0 ? narrow(amount * sumPerAmount_ / share.depositors) : 0;
    plan.center = narrow(locate(force->at, scene_, *share.layer, now_));
    plan.inverseReachSquared = inverseReachSquaredOf(*force, now_.moment);
    planKind(plan, {*force, *shares_[0].force, now_.moment, dt_});
  }
  return plan;
}

FieldPlan FieldPlanner::plan() const {
  FieldPlan plan{.field = coupling(0), .sweeps = sweepsOf(field_)};
  std::vector<const Obstacle*> seen;
  for (const Share& share : shares_) {
    for (const Obstacle& obstacle : share.layer->obstacles) {
      const bool known =
          std::ranges::any_of(seen, [&](const Obstacle* other) { return *other == obstacle; });
      if (!obstacle.muted && !known && seen.size() < kernel::maxObstacles) {
        plan.obstacles.now[seen.size()] = planObstacle(scene_, *share.layer, obstacle, now_);
        plan.obstacles.before[seen.size()] = planObstacle(scene_, *share.layer, obstacle, before_);
        seen.push_back(&obstacle);
      }
    }
  }
  plan.obstacleCount = static_cast<int>(seen.size());
  return plan;
}

float FieldPlanner::attractionToOthers() const {
  return narrow(Values(*shares_[0].force, *shares_[0].force, now_.moment, dt_)["others"]);
}

}  // namespace spindrift
