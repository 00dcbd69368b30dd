#include "sim/validation.hpp"

#include <fmt/format.h>

#include "scene/backdrop.hpp"
#include "scene/depth.hpp"
#include "scene/formulas.hpp"
#include "scene/show.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/field_layout.hpp"
#include "sim/picture_obstacles.hpp"

namespace spindrift {

std::string sceneError(const Scene& scene) {
  for (const Layer& layer : scene.layers) {
    if (const std::string error = formulaError(layer); !error.empty()) {
      return fmt::format("layer '{}': {}", layer.name, error);
    }
  }
  for (const auto errorOf :
       {depthError, subEmitterError, fieldError, pictureObstacleError, backdropError, showError}) {
    if (std::string error = errorOf(scene); !error.empty()) {
      return error;
    }
  }
  return {};
}

}  // namespace spindrift
