#include "scene/count.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/sub_emitters.hpp"

namespace spindrift {

namespace {

/// A 720p stage washes out at about this many full-brightness points.
constexpr std::int64_t fullBrightCount = 50'000;

void rescale(Layer& layer, std::int64_t count) {
  if (layer.count > 0 && count > 0 && !isChild(layer)) {
    const auto scaled = [&](double amount, double least) {
      return std::clamp(amount * real(count) / real(layer.count), least, real(maxCount));
    };
    if (layer.emitter.emission == Emission::rate) {
      layer.emitter.rate = scaled(layer.emitter.rate, 0);
    } else if (layer.emitter.emission == Emission::bursts) {
      layer.emitter.burst = std::floor(scaled(layer.emitter.burst, 1));
    }
  }
  layer.count = count;
}

/// A sub-emitter's rate and burst are per parent particle, so they scale with slotsPerParent().
void rescaleSubEmitters(const Scene& before, Scene& scene) {
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    Layer& layer = scene.layers[i];
    if (isChild(layer)) {
      const double factor =
          real(slotsPerParent(scene, layer)) / real(slotsPerParent(before, before.layers[i]));
      Emitter& emitter = layer.emitter;
      const double most = real(maxCount);
      if (awaitsEvents(emitter) || emitter.emission == Emission::bursts) {
        // A burst that used all of a parent's slots still uses all of them afterwards.
        const double slots = real(slotsPerParent(scene, layer));
        const bool whole = emitter.burst * factor > slots + 1e-6;
        emitter.burst = whole ? std::max(emitter.burst, slots)
                              : std::clamp(std::floor(emitter.burst * factor + 1e-6), 1.0, most);
      } else if (emitter.emission == Emission::rate) {
        emitter.rate = std::min(emitter.rate * factor, most);
      }
    }
  }
}

}  // namespace

std::int64_t referenceCountOf(const Layer& layer) {
  return layer.referenceCount > 0 ? layer.referenceCount : automaticReferenceCount(layer.count);
}

std::int64_t automaticReferenceCount(std::int64_t count) {
  return std::min(count, fullBrightCount);
}

void pinReferenceCounts(Scene& scene) {
  for (Layer& layer : scene.layers) {
    layer.referenceCount = referenceCountOf(layer);
  }
}

std::int64_t sharedCount(const Scene& scene) {
  std::int64_t count = 0;
  for (const Layer& layer : scene.layers) {
    count += layer.fixedCount ? 0 : layer.count;
  }
  return count;
}

std::int64_t totalCount(const Scene& scene) {
  std::int64_t count = 0;
  for (const Layer& layer : scene.layers) {
    count += layer.count;
  }
  return count;
}

Scene withCount(Scene scene, std::int64_t count) {
  pinReferenceCounts(scene);
  const Scene before = hasSubEmitters(scene) ? scene : Scene();
  const bool empty = sharedCount(scene) == 0;
  const auto weightOf = [&](const Layer& layer) {
    return layer.fixedCount ? 0.0 : empty ? 1.0 : real(layer.count);
  };
  double whole = 0;
  for (const Layer& layer : scene.layers) {
    whole += weightOf(layer);
  }
  // Rounding the running total, not each share, makes the shares add up exactly.
  double passed = 0;
  std::int64_t given = 0;
  for (Layer& layer : scene.layers) {
    if (!layer.fixedCount) {
      passed += weightOf(layer);
      const std::int64_t due = std::llround(real(count) * (passed / whole));
      rescale(layer, due - given);
      given = due;
    }
  }
  rescaleSubEmitters(before, scene);
  return scene;
}

Scene withLayersOfAtMost(Scene scene, std::int64_t most) {
  pinReferenceCounts(scene);
  const Scene before = hasSubEmitters(scene) ? scene : Scene();
  for (Layer& layer : scene.layers) {
    if (layer.count > most) {
      rescale(layer, most);
    }
  }
  rescaleSubEmitters(before, scene);
  return scene;
}

}  // namespace spindrift
