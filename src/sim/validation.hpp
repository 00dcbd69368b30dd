#pragma once

#include <string>

#include "scene/scene.hpp"

namespace spindrift {

/// Why no backend could run the scene, however much memory it had. Empty if the scene is valid.
std::string sceneError(const Scene& scene);

}  // namespace spindrift
