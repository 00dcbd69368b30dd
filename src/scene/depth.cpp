#include "scene/depth.hpp"

#include <fmt/format.h>

#include <set>

#include "scene/fields.hpp"
#include "scene/parameters.hpp"

namespace spindrift {

namespace {

std::string errorOf(const Layer& layer) {
  if (isSmoke(layer) && !is3d(layer)) {
    return "smoke takes dimensions = 3";
  }
  if (isSmoke(layer) && isRibbon(layer)) {
    return "a ribbon cannot be smoke";
  }
  const std::vector<FieldBinding> fields = fieldBindingsOf(layer);
  if (!is3d(layer) || fields.empty()) {
    return {};
  }
  const Force* force = fields.front().force;
  return fmt::format("fields are 2D, so a 3D layer cannot have {}",
                     force != nullptr ? fmt::format("the {} force", forceKinds()[force->kind].name)
                                      : "a gradient over crowding");
}

}  // namespace

bool has3dLayers(const Scene& scene) { return std::ranges::any_of(scene.layers, is3d); }

bool hasSmoke(const Scene& scene) { return std::ranges::any_of(scene.layers, isSmoke); }

std::string depthError(const Scene& scene) {
  for (const Layer& layer : scene.layers) {
    if (const std::string error = errorOf(layer); !error.empty()) {
      return fmt::format("layer '{}': {}", layer.name, error);
    }
  }
  return {};
}

std::vector<std::string> depthWarningsFor(const Scene& scene) {
  std::vector<std::string> warnings;
  if (const Camera& camera = scene.camera;
      !hasPerspective(camera) && (camera.orbit != Track() || camera.aperture != Track())) {
    warnings.emplace_back(R"(camera: orbit and aperture take kind = "perspective")");
  }
  std::set<const ModelFile*> seen;
  for (const Layer& layer : scene.layers) {
    if (layer.emitter.shape != kernel::emitModel) {
      continue;
    }
    const Asset& file = layer.emitter.model;
    if (!file.model) {
      warnings.push_back(
          fmt::format("layer '{}': the emitter has no model, so nothing shows", layer.name));
    } else if (seen.insert(file.model.get()).second) {
      for (const std::string& why : file.model->model.warnings) {
        warnings.push_back(fmt::format("layer '{}': {}", layer.name, why));
      }
    }
  }
  return warnings;
}

}  // namespace spindrift
