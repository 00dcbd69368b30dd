#pragma once

#include <atomic>
#include <string>

#include "image/image.hpp"

namespace spindrift {

/// The bytes of an sRGB PNG, from an image with straight alpha in 8 or 16 bits.
std::string encodePng(const Image& image);
/// The same, or Interrupted soon after `stop` is set.
std::string encodePngUnless(const std::atomic<bool>& stop, const Image& image);

}  // namespace spindrift
