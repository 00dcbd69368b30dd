#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "base/numbers.hpp"
#include "scene/force_table.hpp"
#include "scene/keyframes.hpp"
#include "sim/picture_obstacles.hpp"
#include "sim/running_fields.hpp"
#include "sim/seeds.hpp"

namespace spindrift {

namespace {

using enum kernel::FieldKind;

/// `fullSum` is the sum of all particles in one cell. One particle adds at most `maxWeight`.
constexpr double fullSum = 1 << 30;
constexpr double maxWeight = 1 << 21;

/// At this speed, in stage pixels per second, the pointer stirs at full strength.
constexpr double fullGripSpeed = 150;

/// How quickly a wall stops the liquid that touches it, in 1/s.
constexpr double wallDrag = 12;

/// More depositing particles than this would only cost time and precision. The rest are passive.
double mostDepositors(const FieldLayout& field) {
  const double perCell = field.kind == fieldAir || field.kind == fieldGravity ? 2
                         : field.kind == fieldSlime                           ? 4
                                                                              : 16;
  return std::clamp<double>(perCell * field.mesh.width * field.mesh.height, 1 << 16, 1 << 22);
}

/// Whether the scripted pointer has just jumped to a keyframe with step easing.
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

/// The parameters of one of a field's members. Shared parameters come from the first member.
class FieldParameters {
 public:
  FieldParameters(const Force& own, const Force& first, Moment moment, double dt)
      : own_(own), first_(first), moment_(moment), dt_(dt) {}

  [[nodiscard]] glm::dvec2 vector(std::string_view key) const {
    const std::size_t place = ownPlaceOf(own_.kind, key);
    return valueAt((parametersOf(own_.kind)[place].shared ? first_ : own_).own.at(place), moment_);
  }
  double operator[](std::string_view key) const { return vector(key).x; }
  [[nodiscard]] double perTick(std::string_view key) const { return (*this)[key] * dt_; }
  /// The factor of one tick's exponential decay at this rate.
  [[nodiscard]] float keptBy(std::string_view key) const { return narrow(std::exp(-perTick(key))); }

 private:
  const Force& own_;
  const Force& first_;
  Moment moment_;
  double dt_;
};

/// Plans one field for the last tick of a span. A `member` is an index into the field's members.
class FieldPlanner {
 public:
  FieldPlanner(const FieldLayout& field, const TickSpan& span)
      : scene_(span.scene),
        distances_(*span.distances),
        field_(field),
        now_(span.instantOf(span.last)),
        before_(span.instantBefore(span.last)),
        tick_(span.last),
        dt_(1 / real(scene_.tickRate)) {
    for (const SharedField::Member& member : field.members) {
      const Layer& layer = scene_.layers[member.layer];
      const Force* force = fieldBindingsOf(layer)[member.binding].force;
      contributors_.push_back({&layer, force, force != nullptr ? peakOf(force->own.at(0)) : 1});
    }
    scaleDeposits();
  }

  [[nodiscard]] kernel::Coupling coupling(std::size_t member) const {
    const Contributor& contributor = contributors_[member];
    const glm::dvec2 spacing = field_.mesh.spacing;
    // Liquids and flocks give their amount as an area in px². For other fields, the amount is the
    // density that results from spreading the layer evenly over the stage.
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
        .weight = narrow(sumPerAmount_ / contributor.depositors),
        .densityPerSum = narrow(areaPerAmount / (spacing.x * spacing.y) / sumPerAmount_),
        .seed = static_cast<std::uint32_t>(hashCombine(hashCombine(0, scene_.seed), tick_)),
        .kind = field_.kind,
        .acts = 1};
    if (const Force* force = contributor.force) {
      const double amount =
          std::clamp(numberAt(force->own.at(0), now_.moment), 0.0, contributor.peak);
      plan.acts = actsUnder(*force, now_.pointer);
      plan.weight = plan.acts != 0 ? narrow(amount * sumPerAmount_ / contributor.depositors) : 0;
      plan.center = narrow(locate(force->at, scene_, *contributor.layer, now_));
      plan.inverseReachSquared = inverseReachSquaredOf(*force, now_.moment);
      planKind(plan, {*force, *contributors_[0].force, now_.moment, dt_});
    }
    return plan;
  }

  [[nodiscard]] FieldPlan plan() const {
    FieldPlan plan{.field = coupling(0), .sweeps = sweepsOf(field_)};
    std::vector<const Obstacle*> seen;
    for (const Contributor& contributor : contributors_) {
      for (const Obstacle& obstacle : contributor.layer->obstacles) {
        const bool known =
            std::ranges::any_of(seen, [&](const Obstacle* other) { return *other == obstacle; });
        if (!obstacle.muted && !isPicture(obstacle) && !known &&
            seen.size() < kernel::maxObstacles) {
          plan.obstacles.now[seen.size()] =
              planObstacle(scene_, *contributor.layer, obstacle, now_);
          plan.obstacles.before[seen.size()] =
              planObstacle(scene_, *contributor.layer, obstacle, before_);
          seen.push_back(&obstacle);
        }
      }
    }
    plan.obstacleCount = static_cast<int>(seen.size());
    addPictures(plan);
    return plan;
  }

  [[nodiscard]] float attractionToOthers() const {
    return narrow(FieldParameters(*contributors_[0].force, *contributors_[0].force, now_.moment,
                                  dt_)["others"]);
  }

  [[nodiscard]] std::uint32_t blockStep(std::size_t member) const {
    return contributors_[member].step;
  }

 private:
  struct Contributor {
    const Layer* layer;
    const Force* force;
    double peak = 0;  ///< The largest amount that this member ever deposits.
    std::uint32_t step = 1;
    double depositors = 1;
  };

  void addPictures(FieldPlan& plan) const {
    std::vector<SolidPicture> seen;
    for (const Contributor& contributor : contributors_) {
      for (const SolidPicture picture : solidPicturesOf(scene_, *contributor.layer)) {
        if (std::ranges::count(seen, picture) == 0 && seen.size() < kernel::maxPictureObstacles) {
          plan.obstacles.pictures[seen.size()] =
              distances_.plan(scene_, *contributor.layer, picture, now_, before_);
          seen.push_back(picture);
        }
      }
    }
    plan.pictureCount = static_cast<int>(seen.size());
    plan.distances = distances_.table();
  }

  /// Scales deposits by the count, so that more particles give a finer picture of the same field.
  void scaleDeposits() {
    constexpr double leastAmount = 1e-6;
    double whole = leastAmount;
    for (const Contributor& contributor : contributors_) {
      whole += contributor.peak;
    }
    sumPerAmount_ = fullSum / whole;
    for (Contributor& contributor : contributors_) {
      const std::int64_t count = contributor.layer->count;
      const std::int64_t blocks = divideUp<std::int64_t>(count, kernel::blockSlots);
      const double room = std::max(mostDepositors(field_) * contributor.peak / whole, 1.0);
      const std::int64_t step =
          std::min<std::int64_t>(std::llround(std::ceil(real(count) / room)), blocks);
      const std::int64_t last = (blocks - 1) / step;
      contributor.step = static_cast<std::uint32_t>(step);
      contributor.depositors = real(
          last * kernel::blockSlots +
          std::min<std::int64_t>(count - last * step * kernel::blockSlots, kernel::blockSlots));
      sumPerAmount_ = std::min(sumPerAmount_, maxWeight * contributor.depositors /
                                                  std::max(contributor.peak, leastAmount));
    }
  }

  [[nodiscard]] kernel::Stirrer stirrer(double reach, double rate) const {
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

  void planKind(kernel::Coupling& plan, const FieldParameters& values) const {
    const double cell = field_.mesh.spacing.x;
    if (field_.kind == fieldAir) {
      plan.stirrer = stirrer(values["stir"], 20);
      plan.heat = narrow(values.perTick("heat"));
      plan.kept = values.keptBy("drag");
      plan.wander = narrow(values["diffusion"] * std::sqrt(12 / dt_));  // Variances add per tick.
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
      // The radius is in cells. A disc of density 1 pulls on its own edge by π times its radius.
      double area = 0;
      for (const Contributor& contributor : contributors_) {
        area += numberAt(contributor.force->own.at(0), now_.moment);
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
      constexpr double referenceDistance = 100;
      plan.stirrer = stirrer(values["stir"], 4);
      plan.pull = narrow(values.perTick("strength") * referenceDistance * cell /
                         (scene_.size.x * scene_.size.y));
      plan.inverseRange = narrow(2.0 / std::max(field_.mesh.width, field_.mesh.height));
    }
  }

  const Scene& scene_;
  const DistanceFields& distances_;
  const FieldLayout& field_;
  Instant now_;
  Instant before_;
  std::int64_t tick_;
  double dt_;
  std::vector<Contributor> contributors_;
  double sumPerAmount_ = 0;
};

}  // namespace

FieldsPlan RunningFields::planTick(const TickSpan& span,
                                   const std::vector<RunningLayer>& layers) const {
  FieldsPlan plan{.cells = cells_.get()};
  FieldPlan mixing;  // Scents are mixed last, when all of them are up to date.
  for (const FieldLayout& field : layouts_) {
    const FieldPlanner planner(field, span);
    for (std::size_t member = 0; member < field.members.size(); ++member) {
      const RunningLayer& layer = layers[field.members[member].layer];
      const DepositPlan deposit{planner.coupling(member), layer.used(), planner.blockStep(member)};
      if (deposit.count > 0 && deposit.coupling.weight > 0) {
        plan.deposits.push_back({layer.pool(), deposit});
      }
    }
    plan.fields.push_back(planner.plan());
    const float attraction = field.kind == kernel::fieldSlime ? planner.attractionToOthers() : 0;
    for (const FieldLayout& other : layouts_) {
      if (attraction != 0 && other.kind == field.kind && &other != &field) {
        mixing.sweeps.push_back({kernel::StencilPass::mixScent,
                                 {.mesh = field.mesh, .other = other.mesh, .gain = attraction}});
      }
    }
  }
  if (!mixing.sweeps.empty()) {
    plan.fields.push_back(std::move(mixing));
  }
  return plan;
}

void RunningFields::couple(LayerPlan& plan, std::size_t layer, const TickSpan& span) const {
  for (const FieldLayout& field : layouts_) {
    for (std::size_t member = 0; member < field.members.size(); ++member) {
      if (field.members[member].layer == layer) {
        plan.couplings.at(field.members[member].binding) =
            FieldPlanner(field, span).coupling(member);
        plan.cells = cells_.get();
      }
    }
  }
}

SurfacePlan RunningFields::planSurface(std::size_t layer, const TickSpan& span,
                                       const View& view) const {
  const FieldLayout& field = *std::ranges::find_if(layouts_, [&](const FieldLayout& each) {
    return std::ranges::any_of(
        each.members, [&](auto member) { return member.layer == layer && member.binding == 0; });
  });
  return {{.field = FieldPlanner(field, span).coupling(0),
           .sweeps = surfaceSweepsOf(field, real(span.scene.tickRate))},
          planShading(span.scene, span.scene.layers[layer].surface, field.mesh, view,
                      momentOf(span.scene, span.last))};
}

}  // namespace spindrift
