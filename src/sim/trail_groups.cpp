#include "sim/trail_groups.hpp"

#include "sim/timeline.hpp"

namespace spindrift {

namespace {

/// Other particles that cover are part of the trails' look: the newest lie on top.
bool hidesTrails(const Layer& layer) {
  const bool isArtwork = emitsPicture(layer.emitter) || !layer.trails || layer.count == 1;
  return !layer.muted && (holdsSolid(layer) || (layer.blend != kernel::blendAdd && isArtwork));
}

bool leavesTrails(const Layer& layer) { return !layer.muted && layer.trails; }

}  // namespace

std::size_t trailGroupOf(const Scene& scene, std::size_t layer) {
  std::size_t group = 0;
  bool hidden = false;
  for (const Layer& each : std::span(scene.layers).first(layer + 1)) {
    if (hidden && leavesTrails(each)) {
      ++group;
      hidden = false;
    }
    hidden = hidden || hidesTrails(each);
  }
  return group > 0 && trailTicksOf(scene) > 0 ? group : 0;
}

std::size_t trailGroupsOf(const Scene& scene) {
  return scene.layers.empty() ? 1 : trailGroupOf(scene, scene.layers.size() - 1) + 1;
}

}  // namespace spindrift
