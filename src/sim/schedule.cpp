#include "sim/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/size.hpp"
#include "scene/animation.hpp"

namespace spindrift {

namespace {

constexpr std::int64_t fullTurn = std::int64_t{1} << 32;
constexpr std::uint32_t goldenStride = 0x9e3779b9;

/// Rounds as the kernel does, in single precision and with room for its error.
std::int64_t mostTicksIn(double seconds, double tickRate) {
  return std::llround(seconds * tickRate * (1 + 1e-6));
}

std::string whyNoLoop(const Scene& scene, const Layer& layer) {
  const Schedule schedule(scene, layer);
  if (layer.rebirth != Rebirth::cycle) {
    return "is not reborn on a cycle (set rebirth = \"cycle\")";
  }
  if (!layer.death.age) {
    return "does not die of age (set death.age = true)";
  }
  if (layer.emitter.duration > 0) {
    return "stops emitting (set emitter.duration = 0)";
  }
  if (layer.motion.oncePerFrame) {
    return "moves by frames (set motion.once_per_frame = false)";
  }
  if (schedule.pools() > 1 && layer.count > 0 &&
      (layer.blend != kernel::blendAdd || layer.count < schedule.pools())) {
    return fmt::format(
        "outlives the loop, which takes an adding layer of several particles (loop for {:.3g} s or "
        "more)",
        real(schedule.memory()) / real(scene.tickRate));
  }
  return {};
}

}  // namespace

std::int64_t loopTicksOf(const Scene& scene) {
  return scene.loop > 0 ? std::max<std::int64_t>(1, std::llround(scene.loop * real(scene.tickRate)))
                        : 0;
}

std::int64_t wrapTick(std::int64_t tick, std::int64_t length) {
  return length > 0 ? (tick % length + length) % length : tick;
}

std::string loopObstacle(const Scene& scene) {
  for (const Layer& layer : scene.layers) {
    const std::string why = scene.loop > 0 && !layer.muted ? whyNoLoop(scene, layer) : "";
    if (!why.empty()) {
      return fmt::format("the scene cannot loop: layer '{}' {}", layer.name, why);
    }
  }
  return {};
}

Schedule::Schedule(const Scene& scene, const Layer& layer)
    : layer_(&layer),
      streams_(layer.emitter.emission == Emission::stream),
      count_(layer.count),
      loop_(loopTicksOf(scene)) {
  const Emitter& emitter = layer.emitter;
  const double tickRate = real(scene.tickRate);
  start_ = std::llround(emitter.start * tickRate);
  duration_ = emitter.duration > 0
                  ? std::max<std::int64_t>(1, std::llround(emitter.duration * tickRate))
                  : 0;
  longestLife_ = std::max<std::int64_t>(1, mostTicksIn(peakOf(layer.life), tickRate));
  if (layer.release.order != kernel::releaseNone) {
    longestLife_ +=
        mostTicksIn(peakOf(layer.release.start) + peakOf(layer.release.duration), tickRate);
  }

  const std::int64_t slots = std::max<std::int64_t>(count_, 1);
  period_ = real(longestLife_);
  if (streams_) {
    steps_ = fullTurn;
    if (layer.rebirth == Rebirth::death) {
      const double meanLife = (peakOf(layer.life.min) + peakOf(layer.life.max)) / 2;
      period_ = std::max(1.0, std::round(meanLife * tickRate));
    }
  } else if (emitter.emission == Emission::rate) {
    steps_ = slots;
    period_ = real(slots) * tickRate / std::max(emitter.rate, 1e-9);
  } else if (emitter.emission == Emission::bursts) {
    stepSlots_ = std::clamp<std::int64_t>(std::llround(emitter.burst), 1, slots);
    steps_ = slots / stepSlots_;
    period_ = real(steps_) * std::max(emitter.interval * tickRate, 1.0);
  } else {
    stepSlots_ = slots;
  }
  if (loop_ > 0) {
    fitToLoop();
  }
  const bool alwaysFree = period_ * real(pools_) + 1e-6 >= real(longestLife_);
  forgets_ = layer.death.age && !layer.motion.oncePerFrame &&
             (layer.rebirth == Rebirth::never || (layer.rebirth == Rebirth::cycle && alwaysFree));
}

/// Fits a whole number of cycles into the loop, none shorter than a life, at about the same pace.
void Schedule::fitToLoop() {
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
  period_ = real(loop_) / real(cycles);
  if (streams_ && poolSize() > 0) {
    thinning_ = wantedBirths / real(poolSize() * cycles);
  }
}

std::int64_t Schedule::stepsBefore(std::int64_t sinceStart) const {
  const double steps = std::ceil(real(sinceStart) * real(steps_) / period_ - 1e-6);
  const double most = layer_->rebirth == Rebirth::never ? real(steps_) : 4e18;
  return static_cast<std::int64_t>(std::min(steps, most));
}

std::optional<std::int64_t> Schedule::end() const {
  const bool oneCycle = layer_->rebirth == Rebirth::never;
  if (!layer_->death.age || (duration_ == 0 && !oneCycle)) {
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
    return {place, count_ - place};
  }
  const std::int64_t slot = (place + firstSlotAt(tick)) % inPools;
  return {slot, inPools - std::max(slot, place)};
}

std::int64_t Schedule::burstAt(std::int64_t tick) const {
  return stepsBefore(wrapTick(tick - start_, loop_));
}

kernel::Fill Schedule::fillAt(std::int64_t sinceStart, bool added) const {
  if (loop_ > 0) {
    return kernel::fillNone;
  }
  if (streams_ && layer_->emitter.prefill && (sinceStart == 0 || added)) {
    return kernel::fillMidlife;
  }
  const bool once = layer_->emitter.emission == Emission::once;
  const bool noMoreTurns =
      layer_->rebirth == Rebirth::never && (once || real(sinceStart) >= period_);
  const bool turnsMeanLittle = once && (layer_->rebirth == Rebirth::death || !layer_->death.age);
  return added && (noMoreTurns || turnsMeanLittle) ? kernel::fillNewborn : kernel::fillNone;
}

kernel::Births Schedule::birthsAt(std::int64_t tick, std::int64_t used, bool added) const {
  kernel::Births births{};
  births.fresh = static_cast<std::uint32_t>(used);
  const std::int64_t sinceStart = wrapTick(tick - start_, loop_);
  const bool silent = layer_->emitter.emission == Emission::rate && layer_->emitter.rate == 0;
  if (sinceStart < 0 || (duration_ > 0 && sinceStart >= duration_) || poolSize() == 0 || silent) {
    return births;
  }
  // A stream's 2^32 steps would outgrow a double's whole numbers, so it counts within its cycle.
  const bool repeats = streams_ && loop_ == 0 && layer_->rebirth != Rebirth::never;
  const std::int64_t local = repeats ? sinceStart % std::llround(period_) : sinceStart;
  const std::int64_t begin = stepsBefore(local);
  const std::int64_t width = std::min(stepsBefore(local + 1) - begin, steps_) * stepSlots_;

  births.first = static_cast<std::uint32_t>(firstSlotAt(tick));
  births.pool = static_cast<std::uint32_t>(poolSize());
  births.stride = streams_ ? goldenStride : 1;
  births.modulus = static_cast<std::uint32_t>(steps_ * stepSlots_);
  births.start = static_cast<std::uint32_t>(begin % steps_ * stepSlots_);
  births.width = static_cast<std::uint32_t>(std::min(width, fullTurn - 1));
  const bool spreads =
      layer_->emitter.smooth && (streams_ || layer_->emitter.emission == Emission::rate);
  births.headStart = spreads ? static_cast<float>(1 / real(std::max<std::int64_t>(width, 1))) : 0;
  births.fill = fillAt(sinceStart, added);
  births.onDeath = layer_->rebirth == Rebirth::death ? 1 : 0;
  return births;
}

}  // namespace spindrift
