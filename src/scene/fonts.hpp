#pragma once

#include "scene/artwork.hpp"

namespace spindrift {

/// Warns if a text needs a font or a glyph that is missing, or cannot be drawn. The warnings do not
/// say whose text it is.
std::vector<std::string> fontWarningsFor(const std::string& text, const TypeStyle& type);
std::vector<std::string> fontWarningsFor(Scene scene);

/// Throws an InputError if a text would be blank, because its colour font cannot be drawn.
void requireDrawableFonts(Scene scene);

}  // namespace spindrift
