#include "image/type/color_fonts.hpp"

#include <hb-ot.h>

#include <algorithm>
#include <span>

#include "image/formats/cairo.hpp"

namespace spindrift {

namespace {

hb_face_t* faceOf(PangoFont* font) { return hb_font_get_face(pango_font_get_hb_font(font)); }

bool hasColrV1(hb_face_t* face) {
  hb_blob_t* table = hb_face_reference_table(face, HB_TAG('C', 'O', 'L', 'R'));
  unsigned length = 0;
  const char* bytes = hb_blob_get_data(table, &length);
  const bool isV1 = length >= 2 && bytes[1] != 0;
  hb_blob_destroy(table);
  return isV1;
}

/// An index outside the palette means the text's own colour, which is white.
hb_color_t paletteColor(hb_face_t* face, unsigned index) {
  hb_color_t color = 0xffffffff;
  unsigned count = 1;
  hb_ot_color_palette_get_colors(face, 0, index, &count, &color);
  return color;
}

void drawGlyph(cairo_t* cairo, PangoFont* font, PangoGlyph glyph) {
  PangoGlyphInfo info{glyph};
  int cluster = 0;
  PangoGlyphString one{1, &info, &cluster};
  pango_cairo_show_glyph_string(cairo, font, &one);
}

/// Draws the glyph's surroundings small, in white.
Image thumbnailOf(PangoFont* font, PangoGlyph glyph) {
  constexpr int side = 48;
  int em = 0;
  hb_font_get_scale(pango_font_get_hb_font(font), &em, nullptr);
  return drawnByCairo({side, side}, [&](cairo_t* cairo) {
    const double scale = side / 2.0 * PANGO_SCALE / em;
    cairo_move_to(cairo, side * 0.25, side * 0.75);
    cairo_scale(cairo, scale, scale);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    drawGlyph(cairo, font, glyph);
  });
}

}  // namespace

std::vector<ColorLayer> takeColorLayers(PangoLayoutRun& run, double x, double y) {
  PangoFont* font = run.item->analysis.font;
  std::vector<ColorLayer> taken;
  if (font == nullptr || hb_ot_color_has_layers(faceOf(font)) == 0) {
    return taken;
  }
  hb_face_t* face = faceOf(font);
  for (PangoGlyphInfo& glyph : std::span(run.glyphs->glyphs, run.glyphs->num_glyphs)) {
    PangoRectangle ink{};
    pango_font_get_glyph_extents(font, glyph.glyph, &ink, nullptr);
    unsigned count = hb_ot_color_glyph_get_layers(face, glyph.glyph, 0, nullptr, nullptr);
    if (count > 0 && (ink.width == 0 || ink.height == 0 || hb_ot_color_has_svg(face) != 0)) {
      std::vector<hb_ot_color_layer_t> layers(count);
      hb_ot_color_glyph_get_layers(face, glyph.glyph, 0, &count, layers.data());
      for (const hb_ot_color_layer_t& layer : layers) {
        taken.push_back({font, layer.glyph, paletteColor(face, layer.color_index),
                         x + glyph.geometry.x_offset, y + glyph.geometry.y_offset});
      }
      glyph.glyph = PANGO_GLYPH_EMPTY;
    }
    x += glyph.geometry.width;
  }
  return taken;
}

void drawColorLayer(cairo_t* cairo, const ColorLayer& layer) {
  cairo_set_source_rgba(
      cairo, hb_color_get_red(layer.color) / 255.0, hb_color_get_green(layer.color) / 255.0,
      hb_color_get_blue(layer.color) / 255.0, hb_color_get_alpha(layer.color) / 255.0);
  drawGlyph(cairo, layer.font, layer.glyph);
}

ColorLoss colorLossOf(const PangoLayoutRun& run) {
  PangoFont* font = run.item->analysis.font;
  const std::string_view format = font == nullptr                          ? ""
                                  : hasColrV1(faceOf(font))                ? "COLRv1"
                                  : hb_ot_color_has_svg(faceOf(font)) != 0 ? "SVG"
                                                                           : "";
  if (format.empty()) {
    return {};
  }
  hb_codepoint_t space = 0;
  hb_font_get_nominal_glyph(pango_font_get_hb_font(font), ' ', &space);
  ColorLoss loss;
  for (const PangoGlyphInfo& glyph : std::span(run.glyphs->glyphs, run.glyphs->num_glyphs)) {
    if (glyph.glyph == space || glyph.glyph >= PANGO_GLYPH_EMPTY || glyph.geometry.width == 0) {
      continue;
    }
    const Image image = thumbnailOf(font, glyph.glyph);
    bool isInked = false;
    for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
      const std::uint8_t* pixel = &image.bytes[at];
      if (pixel[3] > 0 && std::min({pixel[0], pixel[1], pixel[2]}) < 255) {
        return {};
      }
      isInked = isInked || pixel[3] > 0;
    }
    loss = {format, loss.isBlank || !isInked};
  }
  return loss;
}

}  // namespace spindrift
