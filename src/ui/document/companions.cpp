#include "ui/document/companions.hpp"

#include <algorithm>

#include "sim/plan.hpp"

namespace spindrift::ui {

namespace {

bool samePicture(const Emitter& a, const Emitter& b) {
  return a.shape == b.shape &&
         (a.shape == kernel::emitText ? a.text == b.text : a.image == b.image);
}

/// A later copy of the solid layer takes nothing away from the first.
const Layer* fieldOwnerOf(const Scene& scene, const Layer& layer) {
  const auto leads = [&](const Layer& other) {
    return holdsSolid(other) && samePicture(other.emitter, layer.emitter);
  };
  const auto first = std::ranges::find_if(scene.layers, leads);
  return holdsSolid(layer) || first == scene.layers.end() ? nullptr : &*first;
}

void follow(const Emitter& was, const Emitter& now, Emitter& companion) {
  const auto each = [&](auto... member) {
    ((companion.*member == was.*member ? void(companion.*member = now.*member) : void()), ...);
  };
  each(&Emitter::shape, &Emitter::image, &Emitter::text, &Emitter::type, &Emitter::at,
       &Emitter::size, &Emitter::rotation, &Emitter::start);
}

}  // namespace

void bringCompanions(const Scene& before, Scene& edited) {
  const auto afterwards = [&](const Layer& layer) {
    return std::ranges::find(edited.layers, layer.name, &Layer::name);
  };
  for (const Layer& layer : before.layers) {
    const Layer* leader = fieldOwnerOf(before, layer);
    if (leader != nullptr && afterwards(*leader) != edited.layers.end() &&
        afterwards(layer) != edited.layers.end()) {
      follow(leader->emitter, afterwards(*leader)->emitter, afterwards(layer)->emitter);
    }
  }
}

}  // namespace spindrift::ui
