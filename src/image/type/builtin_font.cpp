#include "image/type/builtin_font.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>

#include "base/resources.hpp"

namespace spindrift {

namespace {

/// A glyph's origin in font units, with y down.
struct Glyph {
  int index = 0;
  int x = 0;
  int y = 0;
};

struct Box {
  int left = std::numeric_limits<int>::max();
  int top = std::numeric_limits<int>::max();
  int right = std::numeric_limits<int>::min();
  int bottom = std::numeric_limits<int>::min();
};

stbtt_fontinfo loadFont() {
  stbtt_fontinfo font{};
  stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(resource("fonts/Inter-Bold").data()),
                 0);
  return font;
}

std::u32string codePoints(const std::string& text) {
  return std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
}

std::vector<Glyph> layOut(const stbtt_fontinfo& font, const std::string& text,
                          const TypeStyle& style) {
  int ascent = 0;
  int descent = 0;
  stbtt_GetFontVMetrics(&font, &ascent, &descent, nullptr);
  const auto lineStep = static_cast<int>(std::lround((ascent - descent) * style.lineSpacing));
  const auto tracking = static_cast<int>(
      std::lround(style.letterSpacing / stbtt_ScaleForMappingEmToPixels(&font, 1)));
  std::vector<Glyph> glyphs;
  std::size_t lineStart = 0;
  Glyph pen;
  for (const char32_t point : codePoints(text + "\n")) {
    if (point == U'\n') {
      for (; lineStart < glyphs.size(); ++lineStart) {
        glyphs[lineStart].x -= indentOf(pen.x, style.align);
      }
      pen = {.y = pen.y + lineStep};
    } else if (point >= U' ') {
      const int index = stbtt_FindGlyphIndex(&font, static_cast<int>(point));
      pen.x += stbtt_GetGlyphKernAdvance(&font, pen.index, index);
      pen.index = index;
      glyphs.push_back(pen);
      int advance = 0;
      stbtt_GetGlyphHMetrics(&font, index, &advance, nullptr);
      pen.x += advance + tracking;
    }
  }
  std::erase_if(glyphs,
                [&](const Glyph& glyph) { return stbtt_IsGlyphEmpty(&font, glyph.index) != 0; });
  return glyphs;
}

Box inkOf(const stbtt_fontinfo& font, const Glyph& glyph, float scale) {
  Box box;
  stbtt_GetGlyphBitmapBox(&font, glyph.index, scale, scale, &box.left, &box.top, &box.right,
                          &box.bottom);
  const int x = static_cast<int>(std::lround(static_cast<float>(glyph.x) * scale));
  const int y = static_cast<int>(std::lround(static_cast<float>(glyph.y) * scale));
  return {box.left + x, box.top + y, box.right + x, box.bottom + y};
}

Box inkOf(const stbtt_fontinfo& font, const std::vector<Glyph>& glyphs, float scale) {
  Box all;
  for (const Glyph& glyph : glyphs) {
    const Box box = inkOf(font, glyph, scale);
    all = {std::min(all.left, box.left), std::min(all.top, box.top), std::max(all.right, box.right),
           std::max(all.bottom, box.bottom)};
  }
  return all;
}

}  // namespace

Image drawInBuiltinFont(const std::string& text, int side, const TypeStyle& style) {
  const stbtt_fontinfo font = loadFont();
  const std::vector<Glyph> glyphs = layOut(font, text, style);
  if (glyphs.empty()) {
    return Image({1, 1});
  }
  const Box units = inkOf(font, glyphs, 1);
  const float scale =
      static_cast<float>(side) /
      static_cast<float>(std::max(units.right - units.left, units.bottom - units.top));
  const Box page = inkOf(font, glyphs, scale);

  Image image({page.right - page.left, page.bottom - page.top});
  for (const Glyph& glyph : glyphs) {
    const Box box = inkOf(font, glyph, scale);
    const Size size{box.right - box.left, box.bottom - box.top};
    std::vector<unsigned char> ink(size.area());
    stbtt_MakeGlyphBitmap(&font, ink.data(), size.width, size.height, size.width, scale, scale,
                          glyph.index);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        std::uint8_t* pixel = image.at(box.left - page.left + x, box.top - page.top + y);
        std::fill_n(pixel, 3, 255);
        pixel[3] = std::max(pixel[3], ink[y * size.width + x]);
      }
    }
  }
  return image;
}

bool builtinFontHas(const std::string& text) {
  const stbtt_fontinfo font = loadFont();
  return std::ranges::all_of(codePoints(text), [&](char32_t point) {
    return point < U' ' || stbtt_FindGlyphIndex(&font, static_cast<int>(point)) != 0;
  });
}

}  // namespace spindrift
