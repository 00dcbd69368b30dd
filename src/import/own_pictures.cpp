#include "import/own_pictures.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "scene/rules.hpp"

namespace spindrift {

namespace {

OwnPicture pictureOf(const Emitter& emitter) {
  return emitter.shape == kernel::emitImage ? OwnPicture(emitter.image) : OwnPicture(emitter.text);
}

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
  // The colour that was meant for white letters would tint the image.
  if (emitter.shape == kernel::emitText && layer.release.solid) {
    layer.color.stops.front().value = Layer().color.stops.front().value;
  }
  emitter.shape = kernel::emitImage;
  emitter.image = std::get<Asset>(picture);
}

}  // namespace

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
  if (pictures.empty() || scene.layers.empty()) {
    return;
  }
  if (std::ranges::none_of(scene.layers, emitsPicture, &Layer::emitter)) {
    addPictureEmitters(scene);
  }
  std::vector<OwnPicture> replaced;
  for (Layer& layer : scene.layers) {
    if (emitsPicture(layer.emitter)) {
      const OwnPicture old = pictureOf(layer.emitter);
      const std::size_t place = std::ranges::find(replaced, old) - replaced.begin();
      if (place == replaced.size()) {
        replaced.push_back(old);
      }
      put(pictures[place % pictures.size()], layer);
    }
  }
  if (pictures.size() > replaced.size()) {
    throw InputError("{} images and texts were given, and the scene shows only {}", pictures.size(),
                     replaced.size());
  }
  requireImageBudget(scene);
}

}  // namespace spindrift
