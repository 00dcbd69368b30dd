#pragma once

#include "sim/sites.hpp"

namespace spindrift {

/// Rotates a model's axes into the stage's, where y points down and z away from the viewer.
glm::vec3 upright(glm::vec3 v, UpAxis up);

/// `count` sites, a power of two, on the model as it stands upright. Their `size` is its extent
/// across and down, in the steps of their coordinates. No model gives one transparent site.
Sites sitesOf(const ModelFile* file, UpAxis up, std::size_t count);

}  // namespace spindrift
