#pragma once

#include <atomic>
#include <string>

#include "image/image.hpp"

namespace spindrift {

/// Encodes an 8- or 16-bit image with straight alpha as an sRGB PNG.
std::string encodePng(const Image& image);
/// Like encodePng(), but throws Interrupted soon after `stop` is set.
std::string encodePngUnless(const std::atomic<bool>& stop, const Image& image);

}  // namespace spindrift
