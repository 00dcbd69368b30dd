#pragma once

#include "scene/scene.hpp"

namespace spindrift {

/// Warns if the layer's text needs a font or a glyph that is missing.
std::vector<std::string> fontWarningsFor(const Layer& layer);

}  // namespace spindrift
