#include "sim/checkpoints.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/numbers.hpp"
#include "base/system.hpp"
#include "scene/fields.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/plate_planner.hpp"
#include "sim/seeds.hpp"

namespace spindrift {

namespace {

constexpr std::int64_t secondsApart = 2;
/// Fewer checkpoints than this would save little time, and each would cost a long copy.
constexpr std::uint64_t fewestCheckpoints = 3;

Scene withoutAppearance(Scene scene) {
  const Scene plain;
  scene.description = plain.description;
  scene.background = plain.background;
  scene.space = plain.space;
  scene.poster = plain.poster;
  scene.duration = plain.duration;
  scene.trails = plain.trails;
  scene.look = plain.look;
  scene.camera = plain.camera;
  scene.light = plain.light;
  scene = withoutPlateLooks(std::move(scene));
  const Layer bare;
  const bool colorsPassOn = hasSubEmitters(scene);
  for (Layer& layer : scene.layers) {
    layer.referenceCount = bare.referenceCount;
    layer.shape = isRibbon(layer) ? layer.shape : bare.shape;
    layer.blend = bare.blend;
    layer.texture = bare.texture;
    layer.color = colorsPassOn ? layer.color : Gradient();
    layer.opacity = layer.size = layer.rotation = Gradient();
    layer.brightness = layer.density = layer.thickness = layer.stretch = layer.taper =
        layer.softness = Track();
    layer.flipbook = bare.flipbook;
    layer.trails = bare.trails;
    layer.scale = bare.scale;
    layer.samples = bare.samples;
    layer.align = bare.align;
    layer.surface = bare.surface;
  }
  return scene;
}

}  // namespace

InputHash extendInputHash(InputHash inputHash, const TickSpan& span, std::int64_t tick) {
  const Pointer now = span.instantOf(tick).pointer;
  const Pointer before = span.instantBefore(tick).pointer;
  for (const double value : {now.at.x, now.at.y, before.at.x, before.at.y}) {
    inputHash = hashCombine(inputHash, std::bit_cast<std::uint64_t>(value));
  }
  if (const auto& live = span.scene.audio.live) {
    inputHash = hashCombine(inputHash, live->revisionAt(momentOf(span.scene, tick).seconds));
  }
  return hashCombine(inputHash, now.pressed ? 1 : 0);
}

bool haveSameMotion(const Scene& first, const Scene& second) {
  // A gradient over crowding can add a density field.
  const auto bindingCount = [](const Layer& layer) { return fieldBindingsOf(layer).size(); };
  return std::ranges::equal(first.layers, second.layers, {}, bindingCount, bindingCount) &&
         withoutAppearance(first) == withoutAppearance(second);
}

bool Checkpoints::wants(const Scene& scene, std::int64_t tick, InputHash inputHash,
                        std::uint64_t bytes) const {
  const auto movesByFrames = [](const Layer& layer) { return layer.motion.oncePerFrame; };
  if (tick % (secondsApart * scene.tickRate) != 0 || bytes * fewestCheckpoints > budget_ ||
      std::ranges::any_of(scene.layers, movesByFrames)) {
    return false;
  }
  const auto found = kept_.find(tick);
  return found == kept_.end() || found->second.inputHash != inputHash ||
         !haveSameMotion(scene, scene_);
}

void Checkpoints::keep(const Scene& scene, std::int64_t tick, Checkpoint checkpoint,
                       std::uint64_t bytes) {
  if (!haveSameMotion(scene, scene_)) {
    kept_.clear();
    scene_ = scene;
  }
  while (advance()) {
  }
  newest_ = tick;
  kept_[tick] = std::move(checkpoint);
  while (kept_.size() * bytes > budget_) {
    evictOne(tick);
  }
}

bool Checkpoints::advance() {
  const auto found = kept_.find(newest_);
  if (found == kept_.end()) {
    return false;
  }
  bool left = found->second.cells->advance();
  for (const RunningLayer::Saved& layer : found->second.layers) {
    left |= layer.particles->advance();
  }
  return left;
}

/// Evicts the checkpoint that leaves the smallest gap, where gaps far from `near` count for less.
/// The first and the last checkpoint are always kept.
void Checkpoints::evictOne(std::int64_t near) {
  const double span = real(kept_.rbegin()->first - kept_.begin()->first);
  auto dropped = kept_.end();
  double least = std::numeric_limits<double>::infinity();
  for (auto entry = std::next(kept_.begin()); std::next(entry) != kept_.end(); ++entry) {
    const double gap = real(std::next(entry)->first - std::prev(entry)->first);
    if (const double loss = gap / (real(std::abs(entry->first - near)) + span / 4); loss < least) {
      least = loss;
      dropped = entry;
    }
  }
  kept_.erase(dropped);
}

const Checkpoints::Entry* Checkpoints::latestIn(const TickSpan& span) {
  const auto isWithin = [&](auto entry) {
    return entry != kept_.end() && entry->first <= span.last;
  };
  auto entry = kept_.upper_bound(span.from);
  if (!isWithin(entry) || !haveSameMotion(span.scene, scene_)) {
    return nullptr;
  }
  const Entry* latest = nullptr;
  const TickSpan steady{span.scene, span.from, span.last, span.pointer, {}, span.recording};
  InputHash inputHash = 0;
  for (std::int64_t tick = firstTickOf(span.scene); isWithin(entry); ++tick) {
    inputHash = extendInputHash(inputHash, steady, tick);
    if (tick == entry->first && entry->second.inputHash == inputHash) {
      latest = &*entry++;
    } else if (tick == entry->first) {
      entry = kept_.erase(entry);
    }
  }
  return latest;
}

std::shared_ptr<Checkpoints> makeLiveCheckpoints() {
  constexpr std::uint64_t mostBytes = std::uint64_t{1} << 31;
  return std::make_shared<Checkpoints>(std::min(freeHostMemory() / 8, mostBytes));
}

}  // namespace spindrift
