#include "import/own_models.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "import/framing.hpp"
#include "scene/builtin.hpp"

namespace spindrift {

void setModel(Scene& scene, Emitter& emitter, const Asset& model) {
  if (!model.model) {
    throw InputError("{}: it is a picture or a video, and not a model", model.path.string());
  }
  const bool isFramed = emitter.shape == kernel::emitModel &&
                        std::ranges::count_if(scene.layers, emitsModel) == 1 &&
                        scene.camera.zoom == Track(zoomThatFrames(scene, emitter));
  emitter.model = model;
  emitter.up = UpAxis::automatic;
  if (isFramed) {
    scene.camera.zoom = zoomThatFrames(scene, emitter);
  }
}

bool emitsModels(const Scene& scene) { return std::ranges::any_of(scene.layers, emitsModel); }

void putModels(Scene& scene, std::span<const Asset> models) {
  std::vector<Asset> replaced;
  for (Layer& layer : scene.layers) {
    if (emitsModel(layer) && !models.empty()) {
      const std::size_t place = std::ranges::find(replaced, layer.emitter.model) - replaced.begin();
      if (place == replaced.size()) {
        replaced.push_back(layer.emitter.model);
      }
      setModel(scene, layer.emitter, models[place % models.size()]);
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
  setModel(scene, emitter, model);
  for (Layer& layer : scene.layers) {
    if (old.model && layer.emitter.model == old) {
      setModel(scene, layer.emitter, model);
    }
  }
}

}  // namespace spindrift
