#include "sim/picking.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace spindrift {

std::optional<double> depthShownAt(const Simulation& simulation, const View& view,
                                   glm::dvec2 pixel) {
  constexpr std::int64_t partsOfLayer = 32;
  constexpr std::int64_t slotsInPart = 4096;
  constexpr std::size_t neighbours = 80;
  const Scene& scene = simulation.scene();
  const Projection projection(scene, view, simulation.momentOf(simulation.tick()));
  const double reach = 0.04 * scene.size.y * projection.fitScale;
  std::vector<std::pair<double, double>> found;  // The distance from the pixel, and the depth.
  for (std::size_t layer = 0; layer < scene.layers.size(); ++layer) {
    const std::int64_t count = scene.layers[layer].muted ? 0 : scene.layers[layer].count;
    for (std::int64_t first = 0; first < count;
         first += std::max(count / partsOfLayer, slotsInPart)) {
      for (const Particle& particle : simulation.particles(layer, first, slotsInPart)) {
        const glm::dvec3 point(particle.position, particle.z);
        const double distance = glm::distance(projection.toPicture(point), pixel);
        if (particle.alive() && projection.shows(point) && distance < reach) {
          found.emplace_back(distance, projection.depthOf(point));
        }
      }
    }
  }
  if (found.empty()) {
    return std::nullopt;
  }
  // A lone particle under the mouse wins over those around it. In a crowd, a few strays in front
  // do not.
  std::ranges::sort(found);
  const double near = found.front().first + reach / 5;
  std::erase_if(found, [&](const auto& each) { return each.first > near; });
  found.resize(std::min(found.size(), neighbours));
  std::ranges::sort(found, {}, &std::pair<double, double>::second);
  return found[found.size() / 12].second;
}

}  // namespace spindrift
