#pragma once

#include <glm/mat4x4.hpp>

#include "model/formats/gltf_file.hpp"

namespace spindrift {

/// For each mesh in the default scene, the transforms with which it is placed.
std::map<std::size_t, std::vector<glm::dmat4>> instancesOfMeshes(const GltfFile& file);

}  // namespace spindrift
