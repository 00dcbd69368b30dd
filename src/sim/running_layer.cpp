#include "sim/running_layer.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "scene/parameters.hpp"
#include "sim/picture_obstacles.hpp"

namespace spindrift {

std::vector<Particle> RunningLayer::particles(std::int64_t first, std::int64_t count) const {
  std::vector<Particle> slots(std::clamp<std::int64_t>(past_.used - first, 0, count));
  pool_->read(static_cast<std::uint32_t>(first), slots);
  std::ranges::replace_if(
      slots, [](const Particle& slot) { return !slot.alive(); }, Particle());
  return slots;
}

std::vector<Extras> RunningLayer::extras(std::int64_t first, std::int64_t count) const {
  std::vector<Extras> slots(std::clamp<std::int64_t>(past_.used - first, 0, count));
  pool_->readExtras(static_cast<std::uint32_t>(first), slots);
  return slots;
}

RunningLayer RunningLayer::copiedTo(Backend& backend, const Layer& layer) const {
  constexpr std::int64_t slotsAtOnce = 1 << 20;
  RunningLayer copy(backend.makePool());
  copy.past_ = past_;
  copy.pool_->setColumns(static_cast<int>(layer.dimensions), planStructure(layer).columns);
  copy.pool_->resize(static_cast<std::uint32_t>(layer.count));
  for (std::int64_t first = 0; first < past_.used; first += slotsAtOnce) {
    copy.pool_->write(static_cast<std::uint32_t>(first), particles(first, slotsAtOnce));
    copy.pool_->writeExtras(static_cast<std::uint32_t>(first), extras(first, slotsAtOnce));
    backend.wait();  // This also lets the copy be interrupted.
  }
  return copy;
}

RunningLayer::Saved RunningLayer::save(std::int64_t parts) const {
  const Columns& columns = pool_->columns();
  Saved saved{past_, columns.snapshot(parts), columns.now};
  saved.past.assets = {};
  return saved;
}

void RunningLayer::restore(const Saved& saved) {
  Columns& columns = pool_->columns();
  columns.write(0, saved.particles->words());
  columns.now = saved.now;
  LayerAssets assets = std::move(past_.assets);
  past_ = saved.past;
  past_.assets = std::move(assets);
}

void RunningLayer::adopt(const Scene& scene, const Layer& layer, bool live) {
  const double count = real(layer.count);
  pool_->setColumns(static_cast<int>(layer.dimensions), planStructure(layer).columns);
  pool_->resize(static_cast<std::uint32_t>(layer.count));
  past_.assets.update(layer, reachableSitesOf(scene, layer));
  past_.used = std::min(past_.used, layer.count);
  past_.added = live;
  past_.emitterMoves = assembles(layer) && emitterMoves(layer);
  past_.spawned = past_.used == 0 ? count : std::min(past_.spawned, count);
  past_.spawnedPerTick = std::max(past_.spawned < count ? past_.spawnedPerTick : 0,
                                  (count - past_.spawned) / real(Schedule(scene, layer).memory()));
}

void RunningLayer::restart(const Layer& layer) {
  past_.used = past_.skipped = past_.ticksToLive = 0;
  past_.added = false;
  past_.snapshot.reset();
  past_.spawned = real(layer.count);
}

LayerPlan RunningLayer::takeTicks(const Layer& layer, const TickSpan& span,
                                  const IsFrame& isFrame) {
  const Schedule schedule(span.scene, layer);
  const double count = real(layer.count);
  if (emitsVideo(layer.emitter) && takesPart(layer)) {
    past_.assets.showVideoAt(
        videoTimeOf(span.scene, layer.emitter, momentOf(span.scene, span.last).seconds));
  }
  LayerPlan plan = structureOf(layer, schedule, span);
  past_.added = past_.added || !takesPart(layer);
  for (std::int64_t tick = span.from + 1; tick <= span.last && takesPart(layer); ++tick) {
    if (layer.motion.oncePerFrame && !isFrame(tick)) {
      ++past_.skipped;
      continue;
    }
    if (past_.used == 0 && schedule.waitsAt(ownTick(span.scene, tick))) {
      continue;
    }
    plan.ticks.push_back(tickOf(layer, schedule, span, tick));
    const kernel::Births& births = plan.ticks.back().births;
    updateSnapshot(layer, plan.ticks.back());
    // Added slots count only as they spawn, or else raising the count would dim the layer.
    const bool filled = past_.used < layer.count && births.fill != kernel::fillNone;
    past_.spawned = filled ? count : std::min(past_.spawned + past_.spawnedPerTick, count);
    past_.used = layer.count;
    past_.added = false;
    updateTicksToLive(layer, schedule, births);
    // Slots that have never been stepped need one tick, to clear what an earlier run left there.
    if (past_.ticksToLive == 0 && births.fresh == layer.count) {
      plan.ticks.pop_back();
    }
  }
  return plan;
}

/// Counts down from the last birth. The schedule's end would not do, as an edit may move it.
void RunningLayer::updateTicksToLive(const Layer& layer, const Schedule& schedule,
                                     const kernel::Births& births) {
  constexpr std::int64_t margin = 3;  // For the rounding of lives, and for drawing the last tick.
  const bool spawns = births.width > 0 || births.fill != kernel::fillNone || births.onDeath != 0;
  // In a layer that never ends, particles may not be ageing at all.
  const bool ends = schedule.end() && !isChild(layer);
  past_.ticksToLive = std::max<std::int64_t>(past_.ticksToLive - (ends ? 1 : 0),
                                             spawns || !ends ? schedule.memory() + margin : 0);
}

/// Children's landing times count from the start of emission, whenever they are born. An assembled
/// image follows the emitter.
void RunningLayer::updateSnapshot(const Layer& layer, const kernel::Tick& tick) {
  if (isChild(layer) || tick.births.width > 0 ||
      (past_.used == 0 && tick.births.fill != kernel::fillNone)) {
    past_.snapshot = {tick.emitter, tick.assembly.lateness, tick.assembly};
  } else if (past_.snapshot) {
    ++past_.snapshot->elapsed;
    past_.snapshot->emitter = assembles(layer) ? tick.emitter : past_.snapshot->emitter;
  }
}

LayerPlan RunningLayer::lookAhead(const Layer& layer, const TickSpan& span) const {
  const Schedule schedule(span.scene, layer);
  LayerPlan plan = structureOf(layer, schedule, span);
  plan.count = static_cast<std::uint32_t>(past_.used);
  plan.ticks = {tickOf(layer, schedule, span, span.last)};
  plan.previews = true;
  return plan;
}

std::optional<HeldPlan> RunningLayer::heldIn(const Scene& scene, const Layer& layer,
                                             const View& view, Moment moment) const {
  return past_.snapshot && holdsSolid(layer)
             ? planHeld(scene, layer, view, moment, *past_.snapshot, past_.assets)
             : std::nullopt;
}

std::uint32_t RunningLayer::oldestSlot(const Scene& scene, const Layer& layer,
                                       std::int64_t tick) const {
  const kernel::Births births =
      Schedule(scene, layer).birthsAt(ownTick(scene, tick), past_.used, false);
  // After a pool's last turn, its window wraps back to the start.
  const bool spent = births.start == 0 && births.width == 0;
  return births.first + (spent ? births.pool : births.start + births.width);
}

double RunningLayer::population(const Scene& scene, const Layer& layer) const {
  return std::max(past_.spawned, 1.0) / Schedule(scene, layer).thinning();
}

std::int64_t RunningLayer::ownTick(const Scene& scene, std::int64_t tick) const {
  return tick - firstTickOf(scene) - past_.skipped;
}

LayerPlan RunningLayer::structureOf(const Layer& layer, const Schedule& schedule,
                                    const TickSpan& span) const {
  LayerPlan plan = planScheduled(layer, schedule);
  planRelations(plan, span.scene, layer, momentOf(span.scene, span.last));
  planFormulas(plan, span.scene, layer, span.instantOf(span.last));
  plan.sites = past_.assets.sites();
  plan.texture = past_.assets.texture();
  plan.distances = span.distances->table();
  return plan;
}

kernel::Tick RunningLayer::tickOf(const Layer& layer, const Schedule& schedule,
                                  const TickSpan& span, std::int64_t tick) const {
  const std::int64_t own = ownTick(span.scene, tick);
  return planTick(
      span.scene, layer,
      {span.instantOf(tick), span.instantBefore(tick),
       schedule.birthsAt(own, past_.used, past_.added), wrapTick(own, loopTicksOf(span.scene)),
       schedule.burstAt(own), past_.assets.sites().get(), schedule.poolSize(),
       schedule.ticksIntoEmission(own), past_.added || past_.emitterMoves, span.distances});
}

}  // namespace spindrift
