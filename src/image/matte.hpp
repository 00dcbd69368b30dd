#pragma once

#include "image/image.hpp"

namespace spindrift {

/// The colour of a solid background behind a logo.
enum class KeyColor { none, white, black };

/// With the key colour made clear, and taken out of the soft edges too.
Image keyedOut(Image image, KeyColor keyColor);

/// The key colour that an opaque picture seems to have, going by its corners.
KeyColor keyColorOf(const Image& image);

bool isClear(const Image& image);

}  // namespace spindrift
