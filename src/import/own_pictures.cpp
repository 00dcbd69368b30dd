#include "import/own_pictures.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "scene/artwork.hpp"
#include "scene/parameters.hpp"
#include "scene/rules.hpp"

namespace spindrift {

namespace {

/// Gives an empty text emitter to the largest layer, and to the layers at the same position.
void addPictureEmitters(Scene& scene) {
  const auto weightOf = [](const Layer& layer) {
    return isChild(layer) || layer.muted ? -1 : layer.count;
  };
  const Place place = std::ranges::max_element(scene.layers, {}, weightOf)->emitter.at;
  for (Layer& layer : scene.layers) {
    if (Emitter& emitter = layer.emitter; !isChild(layer) && emitter.at == place) {
      emitter.shape = kernel::emitText;
      emitter.text.clear();
      emitter.at = {};
      emitter.size = Track(scene.size.x * 0.7, scene.size.y * 0.5);
      emitter.rotation = emitter.scatter = Track();
      emitter.clumps = 0;
    }
  }
  stopCameraSpin(scene);
}

void put(const OwnPicture& picture, Layer& layer) {
  Emitter& emitter = layer.emitter;
  if (const auto* words = std::get_if<std::string>(&picture)) {
    emitter.shape = kernel::emitText;
    emitter.text = *words;
    emitter.image = {};
    return;
  }
  refuseModel(std::get<Asset>(picture));
  // The colour that was meant for white letters would tint the image.
  if (emitter.shape == kernel::emitText && layer.release.solid) {
    layer.color.stops.front().value = Layer().color.stops.front().value;
  }
  emitter.shape = kernel::emitImage;
  emitter.image = std::get<Asset>(picture);
}

void put(const OwnPicture& picture, Artwork& artwork) {
  const auto* words = std::get_if<std::string>(&picture);
  artwork.text = words != nullptr ? *words : artwork.text;
  artwork.image = words != nullptr ? Asset() : std::get<Asset>(picture);
  requireStill(artwork.image);
}

}  // namespace

void putInOverlay(const OwnPicture& picture, Overlay& overlay) {
  // The colour that was meant for letters would tint the image.
  if (!overlay.artwork.image.image && std::holds_alternative<Asset>(picture)) {
    overlay.color = Overlay().color;
  }
  put(picture, overlay.artwork);
}

void keyOutImages(Scene& scene, KeyColor color) {
  const auto keyOut = [color](KeyColor& own, bool showsImage) { own = showsImage ? color : own; };
  for (Layer& layer : scene.layers) {
    keyOut(layer.emitter.keyOut, layer.emitter.shape == kernel::emitImage);
    for (Obstacle& obstacle : layer.obstacles) {
      keyOut(obstacle.artwork.keyOut, obstacle.kind == kernel::hitImage);
    }
  }
  for (Overlay& overlay : scene.overlays) {
    keyOut(overlay.artwork.keyOut, overlay.artwork.image.image != nullptr);
  }
}

void replaceImage(Scene& scene, Emitter& emitter, const Asset& image) {
  const Asset old = std::exchange(emitter.image, image);
  for (Layer& layer : scene.layers) {
    if (old.image && layer.emitter.image == old) {
      layer.emitter.image = image;
    }
  }
}

void stopCameraSpin(Scene& scene) {
  if (Track& roll = scene.camera.roll;
      roll.follow && roll.follow->signal.kind == SignalKind::clock) {
    roll = {};
  }
}

void putPictures(Scene& scene, std::span<const OwnPicture> pictures) {
  if (pictures.empty() || (scene.layers.empty() && scene.overlays.empty())) {
    return;
  }
  const auto hasPicture = [](const Layer& layer) {
    return emitsPicture(layer.emitter) || std::ranges::any_of(layer.obstacles, isPicture);
  };
  if (scene.overlays.empty() && std::ranges::none_of(scene.layers, hasPicture)) {
    addPictureEmitters(scene);
  }
  std::vector<OwnPicture> replaced;
  const auto replacementFor = [&](const Artwork& old) {
    const OwnPicture picture =
        old.image.image || old.text.empty() ? OwnPicture(old.image) : OwnPicture(old.text);
    const std::size_t place = std::ranges::find(replaced, picture) - replaced.begin();
    if (place == replaced.size()) {
      replaced.push_back(picture);
    }
    return pictures[place % pictures.size()];
  };
  for (Layer& layer : scene.layers) {
    if (emitsPicture(layer.emitter)) {
      put(replacementFor(artworkOf(layer.emitter)), layer);
    }
  }
  for (Overlay& overlay : scene.overlays) {
    putInOverlay(replacementFor(artworkOf(overlay)), overlay);
  }
  for (Layer& layer : scene.layers) {
    for (Obstacle& obstacle : layer.obstacles) {
      if (isPicture(obstacle)) {
        put(replacementFor(artworkOf(obstacle)), obstacle.artwork);
        obstacle.kind = obstacle.artwork.image.image ? kernel::hitImage : kernel::hitText;
      }
    }
  }
  if (pictures.size() > replaced.size()) {
    throw InputError("{} images and texts were given, and the scene shows only {}", pictures.size(),
                     replaced.size());
  }
  requireImageBudget(scene);
}

}  // namespace spindrift
