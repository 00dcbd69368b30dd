#pragma once

#include "image/image.hpp"

namespace spindrift {

/// Gives each fully transparent pixel the colour of the nearest visible one, in an 8- or 16-bit
/// image with straight alpha. Texture filtering then mixes no black into a sprite's edges.
void bleedColors(Image& image);

}  // namespace spindrift
