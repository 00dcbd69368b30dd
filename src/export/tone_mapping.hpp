#pragma once

#include "sim/simulation.hpp"

// Tone mapping on the host, where a picture is larger, deeper or other than a device makes it.
// Light is an image of floats, as Backend::hdrImage() gives it.
namespace spindrift {

enum class PrintStyle { glow, ink };

struct ToneMapping {
  kernel::Finish finish{};  ///< Under ink, its background is the paper.
  PrintStyle style = PrintStyle::glow;
  float gain = 1;
  Image glow{};  ///< Of the whole picture, if it has any.
};

/// A rectangle of a picture, and light that covers it.
struct HdrRegion {
  PixelRect area;
  const Image& light;
  glm::ivec2 lightCorner{};
};

/// Fills in the means of the cells that the patch holds. It starts on a cell's corner.
void averageCells(const HdrRegion& region, int cell, Image& means);

/// Premultiplied, into rows of the picture that start at the patch's top. Floats are linear light.
void toneMap(const ToneMapping& mapping, const HdrRegion& region, Image& rows);

/// The picture of what the simulation has last shown, in its view's depth, floats included.
std::future<Image> requestFrame(const Simulation& simulation);

}  // namespace spindrift
