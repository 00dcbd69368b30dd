#include "import/own_models.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "import/framing.hpp"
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

/// Runs `change`, and then frames a scene's only model, unless someone has set the zoom.
void keepingFramed(Scene& scene, const auto& change) {
  const auto layer = std::ranges::find_if(scene.layers, emitsModel);
  const bool isFramed = std::ranges::count_if(scene.layers, emitsModel) == 1 &&
                        scene.camera.zoom == Track(zoomThatFrames(scene, layer->emitter));
  change();
  if (isFramed) {
    scene.camera.zoom = zoomThatFrames(scene, layer->emitter);
  }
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
      keepingFramed(scene, [&] { put(models[place % models.size()], layer.emitter); });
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
  keepingFramed(scene, [&] { put(model, emitter); });
  for (Layer& layer : scene.layers) {
    if (old.model && layer.emitter.model == old) {
      put(model, layer.emitter);
    }
  }
}

}  // namespace spindrift
