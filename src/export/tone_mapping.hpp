#pragma once

#include "sim/simulation.hpp"

// Tone mapping on the host, for outputs that a device cannot finish: tiled, float or ink images.
// The input is a float image from Backend::hdrImage().
namespace spindrift {

enum class PrintStyle { glow, ink };

struct ToneMapping {
  kernel::Finish finish{};  ///< With the ink style, its background is the paper's colour.
  PrintStyle style = PrintStyle::glow;
  float gain = 1;
  Image glow{};  ///< The glow of the whole picture. Empty if glow is off.
};

/// A rectangle of the picture, and an HDR image that covers it from `lightCorner` on.
struct HdrRegion {
  PixelRect area;
  const Image& light;
  glm::ivec2 lightCorner{};
  /// The plates, which have the same size and corner as `light`. Either may be null.
  const Image* back = nullptr;
  const Image* front = nullptr;
};

/// `light` must be what the backend has last drawn.
HdrRegion regionOf(const Backend& backend, PixelRect area, const Image& light,
                   glm::ivec2 lightCorner = {});

/// Writes the mean of each cell in the region to `means`. The region must start at a cell's corner.
void averageCells(const HdrRegion& region, int cell, Image& means);

/// Writes premultiplied pixels to `rows`, which starts at the region's top. Floats are linear.
void toneMap(const ToneMapping& mapping, const HdrRegion& region, Image& rows);

/// Reads back the simulation's last frame at its view's depth, which may be floatDepth.
std::future<Image> requestFrame(const Simulation& simulation);

}  // namespace spindrift
