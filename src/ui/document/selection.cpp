#include "ui/document/selection.hpp"

#include <algorithm>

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
  for (Layer& layer : scene.layers) {
    layer.muted = !shows(layer);
  }
  return scene;
}

}  // namespace spindrift::ui
