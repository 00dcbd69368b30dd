#pragma once

#include "scene/scene.hpp"

// The rules of 3D layers, the perspective camera and models.
namespace spindrift {

bool has3dLayers(const Scene& scene);
bool hasSmoke(const Scene& scene);

/// Why the scene's 3D layers or smoke cannot run. Empty if they can.
std::string depthError(const Scene& scene);
std::vector<std::string> depthWarningsFor(const Scene& scene);

}  // namespace spindrift
