#include "sim/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/size.hpp"
#include "scene/audio.hpp"
#include "scene/count.hpp"
#include "scene/fields.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/timeline.hpp"

namespace spindrift {

namespace {

constexpr std::int64_t fullTurn = std::int64_t{1} << 32;
constexpr std::uint32_t goldenStride = 0x9e3779b9;

/// Rounds as the kernel does, in single precision and with room for its error.
std::int64_t mostTicksIn(double seconds, double tickRate) {
  return std::llround(seconds * tickRate * (1 + 1e-6));
}

std::int64_t longestLifeOf(const Layer& layer, double tickRate) {
  std::int64_t ticks = std::max<std::int64_t>(1, mostTicksIn(peakOf(layer.life), tickRate));
  if (layer.release.order != kernel::releaseNone) {
    ticks += mostTicksIn(peakOf(layer.release.start) + peakOf(layer.release.duration), tickRate);
  }
  return ticks + (assembles(layer) ? mostTicksIn(layer.assemble.time, tickRate) + 1 : 0);
}

/// A child's slots always cycle, because its parent decides when they spawn.
Rebirth rebirthOf(const Layer& layer) { return isChild(layer) ? Rebirth::cycle : layer.rebirth; }

bool respawnsOnDeath(const Layer& layer) {
  return rebirthOf(layer) == Rebirth::death || rebirthOf(layer) == Rebirth::paced;
}

bool staysAssembled(const Layer& layer) {
  return assembles(layer) && layer.release.order == kernel::releaseNone;
}

bool diesOfAge(const Layer& layer) { return layer.death.age && !staysAssembled(layer); }

/// If a child, parent or ribbon outlives the loop, its particles would change slots at the seam and
/// lose their parents or neighbours.
bool linkedLayerOutlives(const Scene& scene, std::int64_t loop) {
  const auto outlives = [&](const Layer* layer) {
    return layer != nullptr && longestLifeOf(*layer, real(scene.tickRate)) > loop;
  };
  return std::ranges::any_of(scene.layers, [&](const Layer& layer) {
    return !layer.muted && (isChild(layer) || isRibbon(layer)) &&
           (outlives(&layer) || outlives(parentOf(scene, layer)));
  });
}

double meanLifeOf(const Layer& layer) {
  return (peakOf(layer.life.min) + peakOf(layer.life.max)) / 2;
}

bool isPaced(const Layer& layer) {
  return rebirthOf(layer) == Rebirth::paced && layer.emitter.emission == Emission::rate;
}

std::string whyNoLoop(const Scene& scene, const Layer& layer) {
  const Schedule schedule(scene, layer);
  if (rebirthOf(layer) != Rebirth::cycle) {
    return "is not reborn on a cycle (set rebirth = \"cycle\")";
  }
  if (!layer.death.age) {
    return "does not die of age (set death.age = true)";
  }
  if (staysAssembled(layer)) {
    return "stays assembled for ever (set release.order)";
  }
  if (layer.emitter.duration > 0) {
    return "stops emitting (set emitter.duration = 0)";
  }
  if (isTriggered(layer.emitter)) {
    return "bursts to the sound (set emitter.trigger = \"interval\")";
  }
  if (layer.motion.oncePerFrame) {
    return "moves by frames (set motion.once_per_frame = false)";
  }
  const bool inOrder = !blendsInOrder(layer) || layer.emitter.emission != Emission::stream;
  if (schedule.pools() > 1 && layer.count > 0 && (!inOrder || layer.count < schedule.pools())) {
    return fmt::format(
        "outlives the loop, so make the loop {:.3g} s or longer, or the particles' life shorter",
        real(schedule.memory()) / real(scene.tickRate));
  }
  return {};
}

}  // namespace

std::int64_t loopLengthOf(const Scene& scene) {
  return scene.loop > 0 ? std::max<std::int64_t>(1, std::llround(scene.loop * real(scene.tickRate)))
                        : 0;
}

std::int64_t loopTicksOf(const Scene& scene) {
  const std::int64_t length = loopLengthOf(scene);
  return length > 0 && !hasFields(scene) && !linkedLayerOutlives(scene, length) ? length : 0;
}

std::int64_t crossFadeTicksOf(const Scene& scene) {
  constexpr std::int64_t longestSeconds = 2;
  return scene.loop > 0 && loopTicksOf(scene) == 0
             ? std::clamp<std::int64_t>(loopLengthOf(scene) / 4, 1, longestSeconds * scene.tickRate)
             : 0;
}

std::int64_t wrapTick(std::int64_t tick, std::int64_t length) {
  return length > 0 ? (tick % length + length) % length : tick;
}

std::string loopError(const Scene& scene) {
  if (scene.loop > 0 && !scene.moves->empty()) {
    return "the scene cannot loop: it has recorded moves";
  }
  for (const Layer& layer : scene.layers) {
    const std::string why = loopTicksOf(scene) > 0 && !layer.muted ? whyNoLoop(scene, layer) : "";
    if (!why.empty()) {
      return fmt::format("the scene cannot loop: layer '{}' {}", layer.name, why);
    }
  }
  return {};
}

void fitToItsLoop(Scene& scene) {
  for (Layer& layer : scene.layers) {
    Emitter& emitter = layer.emitter;
    if (loopTicksOf(scene) == 0 || rebirthOf(layer) != Rebirth::paced || emitter.duration > 0 ||
        layer.count == 0) {
      continue;
    }
    const double full = real(layer.count) / std::max(meanLifeOf(layer), 1 / real(scene.tickRate));
    emitter.rate = isPaced(layer) ? std::min(emitter.rate, full) : std::min<double>(full, maxCount);
    emitter.emission = Emission::rate;
    layer.rebirth = Rebirth::cycle;
    // Every slot must be free by its next turn. The loop's length may still change by a few frames.
    const double life = real(Schedule(scene, layer).memory()) / real(scene.tickRate);
    const double slots = std::min<double>(
        std::ceil(emitter.rate * (life + std::min(life, scene.loop)) * 1.1 + life / scene.loop + 2),
        maxCount);
    layer.referenceCount = std::llround(
        std::min<double>(real(referenceCountOf(layer)) * slots / real(layer.count), maxCount));
    layer.count = std::llround(slots);
  }
}

Schedule::Schedule(const Scene& scene, const Layer& layer)
    : layer_(&layer),
      streams_(layer.emitter.emission == Emission::stream && !isChild(layer) && !isRibbon(layer)),
      parents_(std::clamp<std::int64_t>(layer.count, 1, parentCountOf(scene, layer))),
      count_(layer.count / parents_ * parents_),
      loop_(loopTicksOf(scene)),
      tickRate_(real(scene.tickRate)),
      sources_(signalSourcesOf(scene)),
      firstTick_(firstTickOf(scene)) {
  const Emitter& emitter = layer.emitter;
  start_ = startTickOf(scene, layer);
  duration_ = emitter.duration > 0
                  ? std::max<std::int64_t>(1, std::llround(emitter.duration * tickRate_))
                  : 0;
  longestLife_ = longestLifeOf(layer, tickRate_);
  divideCycle();
  if (loop_ > 0) {
    fitToLoop();
  }
  // A child overwrites its slot even if that slot is still in use.
  const bool alwaysFree = isChild(layer) || period_ * real(pools_) + 1e-6 >= real(longestLife_);
  forgets_ =
      diesOfAge(layer) && !layer.motion.oncePerFrame &&
      (rebirthOf(layer) == Rebirth::never || (rebirthOf(layer) == Rebirth::cycle && alwaysFree));
}

void Schedule::divideCycle() {
  const Layer& layer = *layer_;
  const Emitter& emitter = layer.emitter;
  const std::int64_t slots = std::max<std::int64_t>(count_, 1);
  period_ = real(longestLife_);
  if (awaitsEvents(emitter) || emitter.emission == Emission::bursts) {
    stepSlots_ =
        std::clamp<std::int64_t>(std::llround(emitter.burst), 1, slots / parents_) * parents_;
    steps_ = slots / stepSlots_;
    // A step that waits for events reopens only after its last children have died.
    const double stepTicks =
        awaitsEvents(emitter) ? real(divideUp(longestLife_, std::max<std::int64_t>(steps_ - 1, 1)))
                              : emitter.interval * tickRate_;
    period_ = real(steps_) * std::max(stepTicks, 1.0);
  } else if (emitter.emission == Emission::stream) {
    steps_ = streams_ ? fullTurn : slots;
    if (respawnsOnDeath(layer)) {
      period_ = std::max(1.0, std::round(meanLifeOf(layer) * tickRate_));
    }
  } else if (emitter.emission == Emission::rate) {
    const double sustained = std::max(emitter.rate * meanLifeOf(layer), 1.0);
    steps_ = isPaced(layer) ? std::min<std::int64_t>(slots, std::llround(sustained)) : slots;
    period_ = real(steps_) * tickRate_ / std::max(emitter.rate * real(parents_), 1e-9);
  } else {
    stepSlots_ = slots;
  }
}

/// Fits a whole number of cycles into the loop, none shorter than a life, at about the same rate.
void Schedule::fitToLoop() {
  if (awaitsEvents(layer_->emitter)) {
    period_ = real(loop_) / std::max(std::floor(real(loop_) / period_), 1.0);
    return;
  }
  const double wantedBirths = real(poolSize()) * real(loop_) / period_;
  pools_ = divideUp(longestLife_, loop_);
  const std::int64_t mostCycles = std::max<std::int64_t>(1, loop_ / longestLife_);
  std::int64_t cycles = mostCycles;
  if (layer_->emitter.emission == Emission::once) {
    stepSlots_ = count_ / pools_;
  } else if (!streams_) {
    stepSlots_ = std::min(stepSlots_, std::max<std::int64_t>(1, count_ / pools_));
    const std::int64_t room = count_ / pools_ / stepSlots_;
    const double wantedSteps = std::max(1.0, std::round(real(steps_) * real(loop_) / period_));
    cycles = std::min(
        mostCycles, static_cast<std::int64_t>(std::ceil(wantedSteps / std::max(real(room), 1.0))));
    steps_ = std::min<std::int64_t>(room, std::llround(wantedSteps / real(cycles)));
  }
  if (stepSlots_ == 1 && !streams_ && parents_ > 1) {
    steps_ = std::max(steps_ / parents_, std::int64_t{1}) * parents_;
  }
  period_ = real(loop_) / real(cycles);
  if (streams_ && poolSize() > 0) {
    thinning_ = wantedBirths / real(poolSize() * cycles);
  }
}

/// In a paced layer every death respawns, so new slots open only as fast as the population would
/// grow. That rate is scaled by the fraction of lives that have not ended yet.
double Schedule::turnTicksBefore(std::int64_t sinceStart) const {
  const double shortest = std::min(peakOf(layer_->life.min), peakOf(layer_->life.max)) * tickRate_;
  const double spread = peakOf(layer_->life) * tickRate_ - shortest;
  const double dying = std::clamp(real(sinceStart) - shortest, 0.0, spread);
  return real(sinceStart) - (spread > 0 ? dying * dying / (2 * spread) : 0);
}

/// Triggers are at least one interval apart, so a slot is free just as it is for timed bursts.
std::int64_t Schedule::triggersBefore(std::int64_t sinceStart) const {
  const auto countAt = [&](std::int64_t ticks) {
    return sources_.sound->countOf(
        signalOf(layer_->emitter.trigger), sources_.meter, period_ / real(steps_) / tickRate_,
        sources_.soundTimeAt(real(firstTick_ + start_ + ticks - 1) / tickRate_));
  };
  return sources_.sound != nullptr ? std::max<std::int64_t>(countAt(sinceStart) - countAt(0), 0)
                                   : 0;
}

std::int64_t Schedule::stepsBefore(std::int64_t sinceStart) const {
  if (isTriggered(layer_->emitter)) {
    return std::min(triggersBefore(sinceStart),
                    rebirthOf(*layer_) == Rebirth::never ? steps_ : INT64_MAX);
  }
  const double ticks = isPaced(*layer_) ? turnTicksBefore(sinceStart) : real(sinceStart);
  const double steps = std::ceil(ticks * real(steps_) / period_ - 1e-6);
  const double most = rebirthOf(*layer_) == Rebirth::never ? real(steps_) : 4e18;
  return static_cast<std::int64_t>(std::min(steps, most));
}

std::optional<std::int64_t> Schedule::end() const {
  const bool oneCycle = rebirthOf(*layer_) == Rebirth::never && !isTriggered(layer_->emitter);
  if (!diesOfAge(*layer_) || (duration_ == 0 && !oneCycle)) {
    return std::nullopt;
  }
  const double lastTurn = oneCycle ? period_ * real(steps_ - 1) / real(steps_) : real(duration_);
  const double lastBirth = std::min(lastTurn, duration_ > 0 ? real(duration_) : 1e12);
  return start_ + std::llround(lastBirth) + longestLife_;
}

std::int64_t Schedule::firstSlotAt(std::int64_t tick) const {
  return loop_ > 0 ? wrapTick(tick - start_, loop_ * pools_) / loop_ * poolSize() : 0;
}

Schedule::Run Schedule::runAt(std::int64_t place, std::int64_t tick) const {
  const std::int64_t inPools = poolSize() * pools_;
  if (place >= inPools) {
    // A child's count need not be a multiple of its parents', and the spare slots come last.
    return {place, layer_->count - place};
  }
  const std::int64_t slot = (place + firstSlotAt(tick)) % inPools;
  return {slot, inPools - std::max(slot, place)};
}

std::int64_t Schedule::burstAt(std::int64_t tick) const {
  return stepsBefore(wrapTick(tick - start_, loop_));
}

kernel::Fill Schedule::fillAt(std::int64_t sinceStart, bool added) const {
  if (loop_ > 0 || isChild(*layer_)) {
    return kernel::fillNone;
  }
  if (streams_ && layer_->emitter.prefill && (sinceStart == 0 || added)) {
    return kernel::fillMidlife;
  }
  const bool once = layer_->emitter.emission == Emission::once;
  const bool noMoreTurns =
      layer_->rebirth == Rebirth::never && (once || real(sinceStart) >= period_);
  const bool turnsAreIrrelevant = once && (respawnsOnDeath(*layer_) || !diesOfAge(*layer_));
  return added && (noMoreTurns || turnsAreIrrelevant) ? kernel::fillNewborn : kernel::fillNone;
}

kernel::Births Schedule::birthsAt(std::int64_t tick, std::int64_t used, bool added) const {
  kernel::Births births{};
  births.fresh = static_cast<std::uint32_t>(used);
  const std::int64_t sinceStart = wrapTick(tick - start_, loop_);
  const bool waits = awaitsEvents(layer_->emitter);
  const bool silent =
      !waits && layer_->emitter.emission == Emission::rate && layer_->emitter.rate == 0;
  if (sinceStart < 0 || (duration_ > 0 && sinceStart >= duration_) || poolSize() == 0 || silent) {
    return births;
  }
  // A stream counts within its cycle, because 2^32 steps per cycle would soon exceed 2^53.
  const bool repeats = streams_ && loop_ == 0 && layer_->rebirth != Rebirth::never;
  const std::int64_t local = repeats ? sinceStart % std::llround(period_) : sinceStart;
  // A step that waits for events stays open until the next begins.
  const std::int64_t begin = waits ? stepsBefore(local + 1) - 1 : stepsBefore(local);
  // Live audio continues during a pause, and the triggers that were missed must not be replayed.
  const std::int64_t mostSteps = isTriggered(layer_->emitter) || waits ? 1 : steps_;
  const std::int64_t width =
      std::clamp<std::int64_t>(stepsBefore(local + 1) - begin, 0, mostSteps) * stepSlots_;

  births.first = static_cast<std::uint32_t>(firstSlotAt(tick));
  births.pool = static_cast<std::uint32_t>(poolSize());
  births.stride = streams_ ? goldenStride : 1;
  births.modulus = static_cast<std::uint32_t>(steps_ * stepSlots_);
  births.start = static_cast<std::uint32_t>(begin % steps_ * stepSlots_);
  births.width = static_cast<std::uint32_t>(std::min(width, fullTurn - 1));
  const Emission emission = layer_->emitter.emission;
  const bool spreads = layer_->emitter.smooth && !waits &&
                       (emission == Emission::stream || emission == Emission::rate);
  births.headStart = spreads ? static_cast<float>(1 / real(std::max<std::int64_t>(width, 1))) : 0;
  births.fill = fillAt(sinceStart, added);
  births.onDeath = respawnsOnDeath(*layer_) ? 1 : 0;
  return births;
}

}  // namespace spindrift
