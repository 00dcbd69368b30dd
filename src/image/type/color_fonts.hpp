#pragma once

#include <pango/pangocairo.h>

#include <string_view>
#include <vector>

namespace spindrift {

/// One plain glyph of a COLRv0 colour glyph.
struct ColorLayer {
  PangoFont* font = nullptr;
  PangoGlyph glyph = 0;
  hb_color_t color = 0;
  double x = 0;  ///< In Pango's units.
  double y = 0;
};

/// cairo draws nothing for a COLRv0 glyph that has no outline of its own, or that is also given as
/// SVG. This takes such glyphs out of a run that starts at (x, y), and returns their layers.
std::vector<ColorLayer> takeColorLayers(PangoLayoutRun& run, double x, double y);

/// Draws at the current point.
void drawColorLayer(cairo_t* cairo, const ColorLayer& layer);

/// What is lost of a run in a colour font. Whether cairo draws a format depends on its version.
struct ColorLoss {
  std::string_view format;  ///< "COLRv1" or "SVG". Empty if nothing is lost.
  bool isBlank = false;     ///< Otherwise the font's plain outlines are drawn.
};

ColorLoss colorLossOf(const PangoLayoutRun& run);

}  // namespace spindrift
