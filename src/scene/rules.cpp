#include "scene/rules.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"

namespace spindrift {

bool hasTwins(const Scene& scene) {
  return hasTwins(scene.layers) ||
         std::any_of(scene.layers.begin(), scene.layers.end(), [](const Layer& layer) {
           return hasTwins(layer.forces) || hasTwins(layer.obstacles);
         });
}

void requireImageBudget(std::size_t pixels) {
  if (pixels > maxSceneImagePixels) {
    throw InputError("the scene's images are over the limit of {} megapixels in all",
                     maxSceneImagePixels >> 20);
  }
}

void requireImageBudget(const Scene& scene) {
  std::set<const Image*> seen{nullptr};
  std::size_t pixels = 0;
  for (const Layer& layer : scene.layers) {
    for (const Image* image : {layer.texture.image.get(), layer.emitter.image.image.get()}) {
      pixels += seen.insert(image).second ? image->size.area() : 0;
    }
  }
  requireImageBudget(pixels);
}

}  // namespace spindrift
