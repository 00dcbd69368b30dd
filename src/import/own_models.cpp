#include "import/own_models.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "scene/builtin.hpp"

namespace spindrift {

namespace {

bool emitsModel(const Layer& layer) { return layer.emitter.shape == kernel::emitModel; }

void put(const Asset& model, Emitter& emitter) {
  if (!model.model) {
    throw InputError("{}: it is a picture or a video, and not a model", model.path.string());
  }
  emitter.model = model;
  emitter.up = UpAxis::automatic;
}

}  // namespace

bool emitsModels(const Scene& scene) { return std::ranges::any_of(scene.layers, emitsModel); }

void putModels(Scene& scene, std::span<const Asset> models) {
  std::vector<Asset> replaced;
  for (Layer& layer : scene.layers) {
    if (emitsModel(layer) && !models.empty()) {
      const std::size_t place = std::ranges::find(replaced, layer.emitter.model) - replaced.begin();
      if (place == replaced.size()) {
        replaced.push_back(layer.emitter.model);
      }
      put(models[place % models.size()], layer.emitter);
    }
  }
  if (models.size() > replaced.size()) {
    throw replaced.empty()
        ? InputError(R"(no layer has emitter.shape = "model"; try the scene '{}')", modelSceneName)
        : InputError("{} models were given, and the scene shows only {}", models.size(),
                     replaced.size());
  }
}

void replaceModel(Scene& scene, Emitter& emitter, const Asset& model) {
  const Asset old = emitter.model;
  put(model, emitter);
  for (Layer& layer : scene.layers) {
    if (old.model && layer.emitter.model == old) {
      put(model, layer.emitter);
    }
  }
}

}  // namespace spindrift
