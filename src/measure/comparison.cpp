#include "measure/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace spindrift {

namespace {

constexpr std::int64_t slotsAtOnce = 1 << 18;

using ParticleWords = std::array<std::uint32_t, sizeof(Particle) / 4>;

void describe(StateDifference& difference, const Particle& a, const Particle& b) {
  static constexpr std::array names{"life", "age", "key", "x", "y", "vx", "vy", "z", "vz"};
  const auto componentsOf = [](const Particle& p) {
    return std::array<double, names.size()>{1.0 * p.life(), 1.0 * p.age(), 1.0 * p.key,
                                            p.position.x,   p.position.y,  p.velocity.x,
                                            p.velocity.y,   p.z,           p.velocityZ};
  };
  for (std::size_t i = 0; i < names.size() && difference.component.empty(); ++i) {
    difference.first = componentsOf(a)[i];
    difference.second = componentsOf(b)[i];
    if (std::bit_cast<std::uint64_t>(difference.first) !=
        std::bit_cast<std::uint64_t>(difference.second)) {
      difference.component = names[i];
    }
  }
}

std::optional<StateDifference> compareState(const Simulation& first, const Simulation& second) {
  const std::vector<Layer>& layers = first.scene().layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    StateDifference difference{first.tick(), layers[layer].name};
    for (std::int64_t from = 0; from < layers[layer].count; from += slotsAtOnce) {
      const std::vector<Particle> a = first.particles(layer, from, slotsAtOnce);
      const std::vector<Particle> b = second.particles(layer, from, slotsAtOnce);
      for (std::size_t i = 0; i < a.size(); ++i) {
        if (std::bit_cast<ParticleWords>(a[i]) != std::bit_cast<ParticleWords>(b.at(i)) &&
            difference.particles++ == 0) {
          difference.slot = from + static_cast<std::int64_t>(i);
          describe(difference, a[i], b[i]);
        }
      }
    }
    if (difference.particles > 0) {
      return difference;
    }
  }
  return std::nullopt;
}

int toleranceFor(const Simulation& simulation) {
  const std::vector<Layer>& layers = simulation.scene().layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    if (takesPart(layers[layer]) && usesBlending(simulation.previewPlan(layer).key.drawing)) {
      return blendedTolerance;
    }
  }
  return 0;
}

int largestIn(const Image& first, const Image& second, std::size_t at) {
  int largest = 0;
  for (std::size_t channel = at; channel < at + 4; ++channel) {
    largest = std::max(largest, std::abs(first.bytes[channel] - second.bytes[channel]));
  }
  return largest;
}

void compareFrames(Simulation& first, Simulation& second, Comparison& result) {
  first.finishPicture();
  second.finishPicture();
  const Image& a = first.backend().picture();
  const Image& b = second.backend().picture();
  const PixelDifference pixels = comparePixels(a, b);
  if (result.first.bytes.empty() || pixels.largest > result.pixels.largest) {
    result.pixels = pixels;
    result.first = a;
    result.second = b;
  }
}

}  // namespace

PixelDifference comparePixels(const Image& first, const Image& second) {
  PixelDifference difference;
  for (std::size_t at = 0; at < first.bytes.size(); at += 4) {
    const int largest = largestIn(first, second, at);
    difference.pixels += largest > 0 ? 1 : 0;
    difference.largest = std::max(difference.largest, largest);
  }
  return difference;
}

Image differenceImage(const Image& first, const Image& second) {
  Image image(first.size);
  for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
    const int largest = largestIn(first, second, at);
    std::fill_n(&image.bytes[at], 3, largest == 0 ? 0 : std::min(96 + 8 * largest, 255));
    image.bytes[at + 3] = 255;
  }
  return image;
}

std::string stateText(const Comparison& result, std::int64_t count) {
  const std::optional<StateDifference>& state = result.state;
  if (!state) {
    return fmt::format("identical, in {} particles through {} ticks", count, result.ticks);
  }
  return fmt::format(
      "differs first at tick {}, layer '{}', particle {}, field {}: gpu {:.9g}, cpu {:.9g}, by "
      "{:.3g} ({} particles of the layer differ)",
      state->tick, state->layer, state->slot, state->component, state->first, state->second,
      std::abs(state->first - state->second), state->particles);
}

std::string pixelsText(const Comparison& result) {
  if (result.pixels.pixels == 0) {
    return fmt::format("identical, all {}", result.first.size.area());
  }
  return fmt::format("{} of {} differ, by at most {} of 255; the tolerance for this scene is {}",
                     result.pixels.pixels, result.first.size.area(), result.pixels.largest,
                     result.tolerance);
}

bool usesBlending(const kernel::DrawingKey& key) {
  return key.method == kernel::drawQuads && key.blend != kernel::blendReplace;
}

Comparison compare(Simulation& first, Simulation& second, std::int64_t ticks,
                   const Progress& progress, std::int64_t ticksAtOnce) {
  Comparison result;
  first.seek(0);
  second.seek(0);
  result.state = compareState(first, second);
  while (!result.state && result.ticks < ticks) {
    const std::int64_t step =
        result.ticks == 1 ? std::clamp<std::int64_t>(ticksAtOnce, 1, ticks - 1) : 1;
    first.catchUp(step);
    second.catchUp(step);
    result.state = compareState(first, second);
    result.ticks += step;
    if (progress) {
      progress(static_cast<double>(result.ticks) / static_cast<double>(ticks));
    }
  }
  result.tolerance = toleranceFor(first);
  compareFrames(first, second, result);
  first.preview(0.5);
  second.preview(0.5);
  compareFrames(first, second, result);
  return result;
}

}  // namespace spindrift
