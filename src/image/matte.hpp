#pragma once

#include "image/image.hpp"

namespace spindrift {

/// The colour of a solid background behind a logo.
enum class KeyColor { none, white, black };

/// Makes the key colour transparent, and removes its tint from antialiased edges.
Image keyedOut(Image image, KeyColor keyColor);

/// Guesses the key colour from the four corners, which must be opaque.
KeyColor keyColorOf(const Image& image);

bool isClear(const Image& image);
bool isOpaque(const Image& image);

}  // namespace spindrift
