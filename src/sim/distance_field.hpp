#pragma once

#include "image/image.hpp"

namespace spindrift {

/// The signed distance to the outline of a picture's opaque parts, in the form that
/// picture_obstacles.glsl reads. It has a margin of kernel::distanceMargin around the picture.
struct DistanceField {
  Size size;  ///< Empty if nothing is solid.
  Texels texels;
};

constexpr std::size_t maxDistanceTexels = 400'000;

/// The picture is resampled to about maxDistanceTexels. A stroke thinner than a texel stays solid.
DistanceField distanceFieldOf(const Image& picture);

}  // namespace spindrift
