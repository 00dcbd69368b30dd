#include "image/lettering.hpp"

#include <pango/pangocairo.h>

#include <algorithm>
#include <cmath>

#include "base/file.hpp"
#include "image/formats/cairo.hpp"
#include "image/type/builtin_font.hpp"
#include "image/type/color_fonts.hpp"
#include "image/type/font_collection.hpp"
#include "image/type/font_use.hpp"

namespace spindrift {

namespace {

/// Text is laid out at this size, and scaled as it is drawn.
constexpr int emUnits = 256 * PANGO_SCALE;

/// Hinting and whole-pixel glyph positions would make a text's shape depend on its size.
GlibPointer<PangoContext> unhintedContext(PangoFontMap* map) {
  GlibPointer<PangoContext> context(pango_font_map_create_context(map));
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context.get(), options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context.get(), FALSE);
  return context;
}

/// Shaped lines of text. It aligns them itself, as Pango swaps left and right in RTL scripts.
class TextLayout {
 public:
  TextLayout(const std::string& text, const TypeStyle& style)
      : fonts_(style), layout_(pango_layout_new(unhintedContext(fonts_.map()).get())) {
    shape(text, style);
    placeLines(style);
  }

  [[nodiscard]] FontUse fontUse() const { return fontUseIn(layout_.get(), fonts_); }

  [[nodiscard]] Image draw(int side) const {
    if (right_ <= left_ || bottom_ <= top_) {
      return Image({1, 1});
    }
    const double width = right_ - left_;
    const double height = bottom_ - top_;
    const double scale = side / std::max(width, height);
    const Size size{static_cast<int>(std::ceil(width * scale - 1e-6)),
                    static_cast<int>(std::ceil(height * scale - 1e-6))};
    return drawnByCairo(size, [&](cairo_t* cairo) {
      cairo_scale(cairo, scale * PANGO_SCALE, scale * PANGO_SCALE);
      cairo_set_source_rgb(cairo, 1, 1, 1);
      for (const Line& line : lines_) {
        cairo_move_to(cairo, (line.x - left_) / PANGO_SCALE, (line.y - top_) / PANGO_SCALE);
        pango_cairo_show_layout_line(cairo, line.glyphs);
      }
      for (const ColorLayer& layer : colorLayers_) {
        cairo_move_to(cairo, (layer.x - left_) / PANGO_SCALE, (layer.y - top_) / PANGO_SCALE);
        drawColorLayer(cairo, layer);
      }
    });
  }

 private:
  struct Line {
    PangoLayoutLine* glyphs;
    double x;
    double y;
  };

  void shape(const std::string& text, const TypeStyle& style) {
    pango_font_description_set_absolute_size(fonts_.font(), emUnits);
    pango_layout_set_font_description(layout_.get(), fonts_.font());
    pango_layout_set_text(layout_.get(), text.data(), static_cast<int>(text.size()));
    PangoAttrList* attributes = pango_attr_list_new();
    if (style.letterSpacing != 0) {
      pango_attr_list_insert(attributes, pango_attr_letter_spacing_new(
                                             static_cast<int>(style.letterSpacing * emUnits)));
    }
    // Pango would otherwise take emoji from the system's emoji font.
    if (namesFontFile(style.font) && !fonts_.fontIsMissing() && fontCovers(text)) {
      pango_attr_list_insert(attributes, pango_attr_fallback_new(FALSE));
    }
    pango_layout_set_attributes(layout_.get(), attributes);
    pango_attr_list_unref(attributes);
  }

  [[nodiscard]] bool fontCovers(const std::string& text) const {
    const GlibPointer<PangoFont> font(
        pango_context_load_font(pango_layout_get_context(layout_.get()), fonts_.font()));
    return font && firstVisibleIn(text, [&](gunichar letter) {
                     return pango_font_has_char(font.get(), letter) == 0;
                   }).empty();
  }

  void placeLines(const TypeStyle& style) {
    double y = 0;
    int descent = 0;
    for (const GSList* item = pango_layout_get_lines_readonly(layout_.get()); item != nullptr;
         item = item->next) {
      auto* glyphs = static_cast<PangoLayoutLine*>(item->data);
      PangoRectangle ink{};
      PangoRectangle logical{};
      pango_layout_line_get_extents(glyphs, &ink, &logical);
      y += (descent - logical.y) * style.lineSpacing;
      descent = logical.y + logical.height;
      const double x = -indentOf(logical.width, style.align);
      lines_.push_back({glyphs, x, y});
      includeInk(ink, x, y);
      placeColorLayers(lines_.back());
    }
  }

  void placeColorLayers(const Line& line) {
    double x = line.x;
    for (const GSList* item = line.glyphs->runs; item != nullptr; item = item->next) {
      auto& run = *static_cast<PangoLayoutRun*>(item->data);
      for (const ColorLayer& layer : takeColorLayers(run, x, line.y)) {
        PangoRectangle ink{};
        pango_font_get_glyph_extents(layer.font, layer.glyph, &ink, nullptr);
        includeInk(ink, layer.x, layer.y);
        colorLayers_.push_back(layer);
      }
      x += pango_glyph_string_get_width(run.glyphs);
    }
  }

  void includeInk(const PangoRectangle& ink, double x, double y) {
    if (ink.width > 0 && ink.height > 0) {
      left_ = std::min(left_, x + ink.x);
      top_ = std::min(top_, y + ink.y);
      right_ = std::max(right_, x + ink.x + ink.width);
      bottom_ = std::max(bottom_, y + ink.y + ink.height);
    }
  }

  FontCollection fonts_;
  GlibPointer<PangoLayout> layout_;
  std::vector<Line> lines_;
  std::vector<ColorLayer> colorLayers_;
  double left_ = HUGE_VAL;  ///< The bounds of the glyphs.
  double top_ = HUGE_VAL;
  double right_ = -HUGE_VAL;
  double bottom_ = -HUGE_VAL;
};

/// macOS writes an accented letter as two characters, which the built-in font would not take.
std::string composed(const std::string& text) {
  const std::unique_ptr<char, void (*)(void*)> normal(
      g_utf8_normalize(text.data(), std::ssize(text), G_NORMALIZE_NFC), g_free);
  return normal ? normal.get() : text;
}

bool suitsBuiltinFont(const std::string& text, const TypeStyle& style) {
  return style.font.empty() && style.weight == 0 && builtinFontHas(text);
}

}  // namespace

bool namesFontFile(const std::string& font) {
  return std::ranges::count(fontExtensions, extensionOf(font)) > 0;
}

Image drawLettering(const std::string& text, int side, const TypeStyle& style) {
  const std::string words = composed(text);
  return suitsBuiltinFont(words, style) ? drawInBuiltinFont(words, side, style)
                                        : TextLayout(words, style).draw(side);
}

FontUse fontUseOf(const std::string& text, const TypeStyle& style) {
  const std::string words = composed(text);
  return suitsBuiltinFont(words, style) ? FontUse() : TextLayout(words, style).fontUse();
}

bool isUtf8(std::string_view text) {
  return g_utf8_validate_len(text.data(), text.size(), nullptr) != 0;
}

}  // namespace spindrift
