#include "image/type/shaped_text.hpp"

#include <pango/pangocairo.h>

#include <algorithm>
#include <array>

#include "image/formats/cairo.hpp"
#include "image/formats/glib.hpp"

namespace spindrift {

namespace {

GlibText validUtf8(std::string_view text) {
  return GlibText(g_utf8_make_valid(text.empty() ? "" : text.data(), std::ssize(text)));
}

}  // namespace

ShapedText::ShapedText(std::string_view text, double emPixels, int wrapWidth) {
  const GlibPointer<PangoContext> context(
      pango_font_map_create_context(pango_cairo_font_map_get_default()));
  // The picture is tinted and blended later, so it cannot have coloured edges.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context.get(), options);
  cairo_font_options_destroy(options);
  layout_.reset(pango_layout_new(context.get()), GlibUnref());
  PangoFontDescription* font = pango_font_description_from_string("Inter, sans-serif");
  pango_font_description_set_absolute_size(font, emPixels * PANGO_SCALE);
  pango_layout_set_font_description(layout_.get(), font);
  pango_font_description_free(font);
  pango_layout_set_width(layout_.get(), wrapWidth > 0 ? wrapWidth * PANGO_SCALE : -1);
  pango_layout_set_wrap(layout_.get(), PANGO_WRAP_WORD_CHAR);
  // A wrapped message starts at the left, whatever script its first word has.
  pango_layout_set_auto_dir(layout_.get(), wrapWidth > 0 ? FALSE : TRUE);
  pango_layout_set_text(layout_.get(), validUtf8(text).get(), -1);
}

Size ShapedText::size() const {
  Size size;
  pango_layout_get_pixel_size(layout_.get(), &size.width, &size.height);
  return size;
}

int ShapedText::baseline() const { return PANGO_PIXELS(pango_layout_get_baseline(layout_.get())); }

Image ShapedText::draw() const {
  constexpr int longest = 4096;
  const auto [width, height] = size();
  return drawnByCairo({std::clamp(width + 1, 1, longest), std::clamp(height, 1, longest)},
                      [&](cairo_t* cairo) {
                        cairo_set_source_rgb(cairo, 1, 1, 1);
                        pango_cairo_show_layout(cairo, layout_.get());
                      });
}

int ShapedText::caretAt(std::size_t offset) const {
  const std::size_t length = std::string_view(pango_layout_get_text(layout_.get())).size();
  PangoRectangle caret{};
  pango_layout_get_cursor_pos(layout_.get(), static_cast<int>(std::min(offset, length)), &caret,
                              nullptr);
  return PANGO_PIXELS(caret.x);
}

std::size_t ShapedText::offsetAt(int x) const {
  int offset = 0;
  int lettersAfter = 0;
  pango_layout_xy_to_index(layout_.get(), x * PANGO_SCALE, 0, &offset, &lettersAfter);
  const char* text = pango_layout_get_text(layout_.get());
  return g_utf8_offset_to_pointer(text + offset, lettersAfter) - text;
}

std::vector<std::pair<int, int>> ShapedText::spansOf(std::size_t from, std::size_t to) const {
  int* ends = nullptr;
  int count = 0;
  pango_layout_line_get_x_ranges(pango_layout_get_line_readonly(layout_.get(), 0),
                                 static_cast<int>(from), static_cast<int>(to), &ends, &count);
  std::vector<std::pair<int, int>> spans(count);
  for (int i = 0; i < count; ++i) {
    spans[i] = {PANGO_PIXELS(ends[2 * i]), PANGO_PIXELS(ends[2 * i + 1])};
  }
  g_free(ends);
  return spans;
}

std::u32string codePointsOf(std::string_view text) {
  const GlibText valid = validUtf8(text);
  std::u32string points;
  for (const char* at = valid.get(); *at != '\0'; at = g_utf8_next_char(at)) {
    points += static_cast<char32_t>(g_utf8_get_char(at));
  }
  return points;
}

std::string utf8Of(std::u32string_view codePoints) {
  std::string text;
  for (const char32_t point : codePoints) {
    std::array<char, 6> bytes{};
    text.append(bytes.data(), g_unichar_to_utf8(point, bytes.data()));
  }
  return text;
}

}  // namespace spindrift
