#pragma once

#include "image/image.hpp"

namespace spindrift {

/// The plain card that a logo can stand on.
enum class Card { none, white, black };

/// With the card's colour made clear, and taken out of the soft edges too.
Image keyedOut(Image image, Card card);

/// The card that an opaque picture seems to stand on, going by its corners.
Card cardOf(const Image& image);

bool isClear(const Image& image);

}  // namespace spindrift
