#include "sim/backend.hpp"

namespace spindrift {

void Backend::stepAll(std::span<const LayerPass> layers) {
  for (const LayerPass& layer : layers) {
    step(layer);
  }
}

std::future<Image> Backend::requestPicture() {
  std::promise<Image> copy;
  copy.set_value(picture());
  return copy.get_future();
}

}  // namespace spindrift
