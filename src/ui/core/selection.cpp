#include "ui/core/selection.hpp"

#include <algorithm>
#include <utility>

#include "scene/sub_emitters.hpp"

namespace spindrift::ui {

Focus focusOf(const KeyOwner& owner) {
  return owner.force      ? Focus::force
         : owner.obstacle ? Focus::obstacle
         : owner.overlay  ? Focus::overlay
                          : Focus::layer;
}

KeyOwner Selection::item() const {
  return shown == Focus::layer     ? KeyOwner{layer}
         : shown == Focus::overlay ? KeyOwner{.overlay = overlay}
                                   : KeyOwner();
}

KeyOwner Selection::itemIn(const Scene& scene) const {
  const bool exists =
      shown == Focus::layer ? layer < scene.layers.size() : overlay < scene.overlays.size();
  return exists ? item() : KeyOwner();
}

void Selection::select(const KeyOwner& owner) {
  layer = owner.layer.value_or(layer);
  force = owner.force.value_or(force);
  obstacle = owner.obstacle.value_or(obstacle);
  overlay = owner.overlay.value_or(overlay);
  focus = focusOf(owner);
  shown = owner.overlay ? Focus::overlay : Focus::layer;
  page = owner.force ? Page::forces : owner.obstacle ? Page::obstacles : page;
}

const Layer* findLayer(const Scene& scene, Identity id) {
  const auto found = std::ranges::find(scene.layers, id.number,
                                       [](const Layer& layer) { return layer.id.number; });
  return found != scene.layers.end() ? &*found : nullptr;
}

Layer* findLayer(Scene& scene, Identity id) {
  return const_cast<Layer*>(findLayer(std::as_const(scene), id));
}

void Solo::toggle(const Layer& layer) {
  if (layers_.erase(layer.id.number) == 0) {
    layers_.insert(layer.id.number);
  }
}

void Solo::keepOnlyLayersOf(const Scene& scene) {
  std::erase_if(layers_, [&](std::uint64_t id) { return findLayer(scene, {id}) == nullptr; });
}

Scene Solo::appliedTo(Scene scene) const {
  std::set<const Layer*> needed;
  for (const Layer& layer : scene.layers) {
    if (has(layer)) {
      std::ranges::copy(parentChainOf(scene, layer), std::inserter(needed, needed.end()));
    }
  }
  // A solo sub-emitter needs its parents, so they run but are not drawn.
  for (Layer& layer : scene.layers) {
    const bool unseen = needed.contains(&layer) && !has(layer);
    layer.muted = !shows(layer) && !unseen;
    layer.opacity = unseen ? Gradient(0) : layer.opacity;
  }
  return scene;
}

}  // namespace spindrift::ui
