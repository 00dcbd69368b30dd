#include "scene/rules.hpp"

#include <set>

#include "base/error.hpp"
#include "scene/files.hpp"

namespace spindrift {

void requireImageBudget(std::size_t pixels) {
  if (pixels > maxSceneImagePixels) {
    throw InputError("the scene's images are over the limit of {} megapixels in all",
                     maxSceneImagePixels >> 20);
  }
}

void requireImageBudget(Scene scene) {
  std::set<const Image*> seen{nullptr};
  std::size_t pixels = 0;
  for (const Asset* asset : assetsOf(scene)) {
    pixels += seen.insert(asset->image.get()).second ? asset->image->size.area() : 0;
  }
  requireImageBudget(pixels);
}

}  // namespace spindrift
