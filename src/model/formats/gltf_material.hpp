#pragma once

#include <glm/mat3x2.hpp>

#include "model/formats/gltf_file.hpp"

namespace spindrift {

struct GltfMaterial {
  std::uint32_t index = 0;  ///< In the builder.
  glm::vec3 color{1};
  std::string uvAttribute{};  ///< Empty if it has no texture.
  glm::dmat3x2 uvTransform{1};
};

/// Adds the base colour of a material to the builder. An absent index is the default material.
GltfMaterial addGltfMaterial(GltfFile& file, const GltfValue& index, ModelBuilder& builder);

}  // namespace spindrift
