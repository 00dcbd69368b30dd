#pragma once

#include "scene/scene.hpp"

namespace spindrift {

/// Warns if the layer's text needs a font or a glyph that is missing, or cannot be drawn.
std::vector<std::string> fontWarningsFor(const Layer& layer);

/// Throws an InputError if a text would be blank, because its colour font cannot be drawn.
void requireDrawableFonts(const Scene& scene);

}  // namespace spindrift
