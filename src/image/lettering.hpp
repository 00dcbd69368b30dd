#pragma once

#include <string>

#include "image/image.hpp"

namespace spindrift {

/// UTF-8 text as white on clear, its lines centred, cropped to the ink and about `side` pixels
/// along its longer side. Text with no ink gives one clear pixel.
Image drawLettering(const std::string& text, int side);

/// The first character of `text` that the font lacks, or nothing.
std::string missingGlyph(const std::string& text);

}  // namespace spindrift
