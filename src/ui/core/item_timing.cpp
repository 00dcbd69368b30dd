#include "ui/core/item_timing.hpp"

#include <algorithm>
#include <cmath>

#include "scene/audio.hpp"

namespace spindrift::ui {

std::vector<KeyOwner> itemsOf(const Scene& scene) {
  std::vector<KeyOwner> items;
  items.reserve(scene.layers.size() + scene.overlays.size());
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    items.push_back({i});
  }
  for (std::size_t i = 0; i < scene.overlays.size(); ++i) {
    items.push_back({.overlay = i});
  }
  return items;
}

const std::string& nameOf(const Scene& scene, const KeyOwner& item) {
  return item.overlay ? scene.overlays[*item.overlay].name : scene.layers[*item.layer].name;
}

std::vector<Phase> phasesOf(const Scene& scene, const KeyOwner& item) {
  if (!item.overlay) {
    return phasesOf(scene, scene.layers[*item.layer]);
  }
  const Overlay& overlay = scene.overlays[*item.overlay];
  const bool ends = overlay.duration > 0;
  const double fade = ends ? std::min(overlay.fade, overlay.duration / 2) : overlay.fade;
  const double end = overlay.start + overlay.duration;
  std::vector<Phase> phases{
      {"Shows", overlay.start + fade, ends ? std::optional(end - fade) : std::nullopt}};
  if (fade > 0) {
    phases.insert(phases.begin(),
                  {"Fades in", overlay.start, overlay.start + fade, Phase::Weight::middle});
  }
  if (fade > 0 && ends) {
    phases.push_back({"Fades out", end - fade, end, Phase::Weight::middle});
  }
  return phases;
}

std::optional<double> timeOf(const Scene& scene, const KeyOwner& item, Edge edge) {
  if (!item.overlay) {
    return timeOf(scene, scene.layers[*item.layer], edge);
  }
  const Overlay& overlay = scene.overlays[*item.overlay];
  const double stop = overlay.duration > 0 ? overlay.start + overlay.duration : INFINITY;
  return edge == Edge::start  ? overlay.start
         : edge == Edge::stop ? std::optional(stop)
                              : std::nullopt;
}

void moveItemEdge(Scene& scene, const KeyOwner& item, Edge edge, double seconds) {
  if (!item.overlay) {
    return moveEdge(scene, *item.layer, edge, seconds);
  }
  Overlay& overlay = scene.overlays[*item.overlay];
  moveStartOrStop(overlay.start, overlay.duration, edge, seconds, lengthOf(scene));
}

void slideItem(Scene& scene, const KeyOwner& item, double seconds) {
  if (!item.overlay) {
    return slideLayer(scene, *item.layer, seconds);
  }
  Overlay& overlay = scene.overlays[*item.overlay];
  seconds = std::max(seconds, -overlay.start);
  delay(overlay.start, seconds);
  for (const Section& section : sectionsOf(overlay)) {
    for (const Property& property : section.properties) {
      delayKeys(property, seconds);
    }
  }
}

}  // namespace spindrift::ui
