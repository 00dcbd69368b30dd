#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "cpu/cpu_backend.hpp"
#include "import/effect_import.hpp"
#include "scene/count.hpp"
#include "sim/simulation.hpp"

namespace spindrift {

namespace {

constexpr std::int64_t sampleCount = 1000;
constexpr int moments = 48;
/// The fraction of samples allowed beyond each edge, so that a few outliers do not set the scale.
constexpr double outlierShare = 0.004;
constexpr double margin = 1.06;
constexpr double smallestSide = 96;
constexpr double largestSide = 1920;
constexpr double widestAspect = 16.0 / 9;

struct Sample {
  glm::dvec2 offset;  ///< Relative to the emitter.
  double radius;
  double strength;
};

std::vector<Sample> sampleParticles(const Simulation& simulation) {
  const Layer& layer = simulation.scene().layers.front();
  const std::vector<Particle> particles = simulation.particles(0, 0, sampleCount);
  const std::vector<std::uint32_t> colors = colorsOf(simulation.previewPlan(0), 0, particles);
  const double startSize = std::max(peakOf(layer.size.stops.front().value), 0.0);
  const double endSize = std::max(peakOf(layer.size.stops.back().value), 0.0);
  std::vector<Sample> samples;
  for (std::size_t i = 0; i < particles.size(); ++i) {
    const auto channel = [&](int index) { return (colors[i] >> (8 * index) & 255) / 255.0; };
    const double strength =
        channel(3) *
        (layer.blend == kernel::blendAdd ? std::max({channel(0), channel(1), channel(2)}) : 1);
    if (const Particle& p = particles[i]; p.alive() && strength > 0.02) {
      samples.push_back({glm::dvec2(p.position) - simulation.scene().size / 2.0,
                         std::lerp(startSize, endSize, 1.0 * p.age() / p.life()) / 2, strength});
    }
  }
  return samples;
}

/// How far the samples extend along a direction, ignoring outliers.
double reach(const std::vector<Sample>& samples, glm::dvec2 direction) {
  std::vector<double> distances{0};
  for (const Sample& sample : samples) {
    distances.push_back(glm::dot(sample.offset, direction) + sample.radius);
  }
  const auto edge =
      distances.begin() + std::lround(outlierShare * static_cast<double>(distances.size()));
  std::nth_element(distances.begin(), edge, distances.end(), std::greater());
  return *edge;
}

/// A moment makes a good poster when it is both bright and spread out.
double posterScore(const std::vector<Sample>& samples) {
  double sum = 0;
  for (const Sample& sample : samples) {
    sum += sample.strength * sample.radius * (glm::length(sample.offset) + 1);
  }
  return sum;
}

/// The range of one axis to show. If the effect is larger than the largest stage, this picks the
/// part with the most visible particles. The rest would leave a game's screen too.
glm::dvec2 rangeAlong(std::vector<Sample> samples, int axis) {
  const glm::dvec2 direction(1 - axis, axis);
  glm::dvec2 best(-reach(samples, -direction), reach(samples, direction));
  const double maxExtent = largestSide / margin;
  if (best.y - best.x <= maxExtent) {
    return best;
  }
  std::ranges::sort(samples,
                    [&](const auto& a, const auto& b) { return a.offset[axis] < b.offset[axis]; });
  double most = 0;
  double weight = 0;
  for (auto first = samples.begin(), last = first; last != samples.end(); ++last) {
    weight += last->strength * last->radius;
    for (; last->offset[axis] - first->offset[axis] > maxExtent; ++first) {
      weight -= first->strength * first->radius;
    }
    if (weight > most) {
      most = weight;
      best = {last->offset[axis] - maxExtent, last->offset[axis]};
    }
  }
  return best;
}

void fitStage(Scene& scene, const std::vector<Sample>& samples) {
  const glm::dvec2 across = rangeAlong(samples, 0);
  const glm::dvec2 down = rangeAlong(samples, 1);
  const glm::dvec2 low(across.x, down.x);
  const glm::dvec2 high(across.y, down.y);
  glm::dvec2 extent = glm::clamp((high - low) * margin, smallestSide, largestSide);
  extent = glm::max(extent, glm::dvec2(extent.y, extent.x) / widestAspect);
  scene.size = glm::ceil(extent / 2.0) * 2.0;
  const glm::dvec2 at = glm::clamp(glm::round((scene.size - low - high) / 2.0), -5e4, 5e4);
  scene.layers.front().emitter.at = {Anchor::stage, {at.x, at.y}};
}

}  // namespace

void frameEffect(Scene& scene) {
  const Layer& layer = scene.layers.front();
  const double life = peakOf(layer.life);
  const bool ends = layer.emitter.duration > 0;
  const double span =
      std::max(ends ? std::min(layer.emitter.duration, 2 * life) + life : 2 * life, 0.1);

  const std::unique_ptr<Backend> backend = makeCpuBackend({1});
  Simulation simulation(*backend, withCount(scene, sampleCount), {{1, 1}});
  const FrameRate ticks{scene.tickRate, 1};
  std::vector<Sample> all;
  double best = -1;
  for (int moment = 0; moment <= moments; ++moment) {
    simulation.seek(ticks.frameAt(span * moment / moments), Simulation::Want::state);
    const std::vector<Sample> samples = sampleParticles(simulation);
    all.insert(all.end(), samples.begin(), samples.end());
    if (posterScore(samples) > best) {
      best = posterScore(samples);
      scene.poster = std::round(simulation.momentOf(simulation.tick()).seconds * 100) / 100;
    }
  }
  scene.duration =
      ends ? std::ceil((layer.emitter.duration + life) * 20) / 20 : std::ceil(std::max(span, 4.0));
  fitStage(scene, all);
}

}  // namespace spindrift
