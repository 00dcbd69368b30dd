#include "scene/count.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

namespace {

/// About as many full-bright points as a 720p stage holds before it washes out.
constexpr std::int64_t crowd = 50'000;

void rescale(Layer& layer, std::int64_t count) {
  if (layer.count > 0 && count > 0) {
    const auto scaled = [&](double amount, double least) {
      return std::clamp(amount * static_cast<double>(count) / static_cast<double>(layer.count),
                        least, static_cast<double>(maxCount));
    };
    if (layer.emitter.emission == Emission::rate) {
      layer.emitter.rate = scaled(layer.emitter.rate, 0);
    } else if (layer.emitter.emission == Emission::bursts) {
      layer.emitter.burst = std::floor(scaled(layer.emitter.burst, 1));
    }
  }
  layer.count = count;
}

}  // namespace

std::int64_t referenceCountOf(const Layer& layer) {
  return layer.referenceCount > 0 ? layer.referenceCount : automaticReferenceCount(layer.count);
}

std::int64_t automaticReferenceCount(std::int64_t count) { return std::min(count, crowd); }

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
  const bool empty = sharedCount(scene) == 0;
  const auto weightOf = [&](const Layer& layer) {
    return layer.fixedCount ? 0.0 : empty ? 1.0 : static_cast<double>(layer.count);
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
      const std::int64_t due = std::llround(static_cast<double>(count) * (passed / whole));
      rescale(layer, due - given);
      given = due;
    }
  }
  return scene;
}

Scene withLayersOfAtMost(Scene scene, std::int64_t most) {
  pinReferenceCounts(scene);
  for (Layer& layer : scene.layers) {
    if (layer.count > most) {
      rescale(layer, most);
    }
  }
  return scene;
}

}  // namespace spindrift
