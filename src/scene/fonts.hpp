#pragma once

#include "scene/scene.hpp"

namespace spindrift {

/// Says which of the layer's font and glyphs are missing.
std::vector<std::string> fontWarningsFor(const Layer& layer);

}  // namespace spindrift
