#include "ui/document/light_keeper.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/count.hpp"

namespace spindrift::ui {

void LightKeeper::adjust(Scene& edited, const Scene& before, Gain gain) {
  for (std::size_t i = 0; i < edited.layers.size() && i < before.layers.size(); ++i) {
    Layer& layer = edited.layers[i];
    const Layer& was = before.layers[i];
    if (layer.name != was.name) {
      continue;
    }
    if (layer.count == was.count) {
      layer.referenceCount = gain == Gain::detail ? was.referenceCount : layer.referenceCount;
      continue;
    }
    Origin& origin = origins_[layer.name];
    if (origin.adjusted != was.referenceCount) {
      origin = {was.count, referenceCountOf(was)};
    }
    const bool automatic = origin.reference == automaticReferenceCount(origin.count);
    if (origin.count == 0 || (automatic && gain == Gain::light)) {
      layer.referenceCount = automaticReferenceCount(layer.count);
    } else {
      const double brightest = std::max(real(origin.reference) / real(origin.count), 1.0);
      layer.referenceCount =
          std::llround(std::min(real(origin.reference), real(layer.count) * brightest));
    }
    origin.adjusted = layer.referenceCount;
  }
  pinReferenceCounts(edited);
}

}  // namespace spindrift::ui
