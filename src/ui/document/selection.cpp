#include "ui/document/selection.hpp"

#include <algorithm>

#include "scene/sub_emitters.hpp"

namespace spindrift::ui {

void Solo::toggle(const Layer& layer) {
  if (names_.erase(layer.name) == 0) {
    names_.insert(layer.name);
  }
}

void Solo::follow(const Scene& scene) {
  std::vector<std::string> layers;
  std::set<std::string> names;
  for (const Layer& layer : scene.layers) {
    const bool renamed = scene.layers.size() == layers_.size() &&
                         std::count(layers_.begin(), layers_.end(), layer.name) == 0;
    if (names_.contains(renamed ? layers_[layers.size()] : layer.name)) {
      names.insert(layer.name);
    }
    layers.push_back(layer.name);
  }
  names_ = std::move(names);
  layers_ = std::move(layers);
}

Scene Solo::appliedTo(Scene scene) const {
  std::set<const Layer*> needed;
  for (const Layer& layer : scene.layers) {
    if (has(layer)) {
      std::ranges::copy(parentChainOf(scene, layer), std::inserter(needed, needed.end()));
    }
  }
  // A solo layer's parents run on unseen.
  for (Layer& layer : scene.layers) {
    const bool unseen = needed.contains(&layer) && !has(layer);
    layer.muted = !shows(layer) && !unseen;
    layer.opacity = unseen ? Gradient(0) : layer.opacity;
  }
  return scene;
}

}  // namespace spindrift::ui
