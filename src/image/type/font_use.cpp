#include "image/type/font_use.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "image/type/color_fonts.hpp"

namespace spindrift {

namespace {

std::string utf8Of(gunichar letter) {
  std::array<char, 8> bytes{};
  g_unichar_to_utf8(letter, bytes.data());
  return bytes.data();
}

std::vector<const PangoLayoutRun*> runsOf(PangoLayout* layout) {
  std::vector<const PangoLayoutRun*> runs;
  for (const GSList* line = pango_layout_get_lines_readonly(layout); line != nullptr;
       line = line->next) {
    for (const GSList* run = static_cast<PangoLayoutLine*>(line->data)->runs; run != nullptr;
         run = run->next) {
      runs.push_back(static_cast<const PangoLayoutRun*>(run->data));
    }
  }
  return runs;
}

std::string firstVisibleOf(const PangoLayoutRun& run, PangoLayout* layout) {
  return firstVisibleIn({pango_layout_get_text(layout) + run.item->offset,
                         static_cast<std::size_t>(run.item->length)});
}

std::string familyOf(PangoFont* font) {
  PangoFontDescription* description = pango_font_describe(font);
  std::string family = pango_font_description_get_family(description);
  pango_font_description_free(description);
  return family;
}

/// A font is not expected to cover every script. But one that draws nothing of the text, or only a
/// part of one script, is often a subset that was cut for a web page.
void findBorrowedGlyph(PangoLayout* layout, const FontCollection& fonts, FontUse& use) {
  std::set<int> ownScripts;
  std::vector<const PangoLayoutRun*> borrowed;
  for (const PangoLayoutRun* run : runsOf(layout)) {
    if (PangoFont* font = run->item->analysis.font;
        font != nullptr && !firstVisibleOf(*run, layout).empty()) {
      if (fonts.isChosen(font)) {
        ownScripts.insert(run->item->analysis.script);
      } else {
        borrowed.push_back(run);
      }
    }
  }
  const auto found = std::ranges::find_if(borrowed, [&](const PangoLayoutRun* run) {
    return ownScripts.empty() || ownScripts.contains(run->item->analysis.script);
  });
  if (found != borrowed.end()) {
    use.borrowedGlyph = firstVisibleOf(**found, layout);
    use.lender = familyOf((*found)->item->analysis.font);
  }
}

}  // namespace

std::string firstVisibleIn(std::string_view text, const std::function<bool(gunichar)>& test) {
  for (const char* at = text.data(); at < text.data() + text.size(); at = g_utf8_next_char(at)) {
    const gunichar letter = g_utf8_get_char(at);
    const bool isSelector = letter >= 0xfe00 && letter <= 0xfe0f;
    if (g_unichar_isgraph(letter) != 0 && !isSelector && (!test || test(letter))) {
      return utf8Of(letter);
    }
  }
  return "";
}

FontUse fontUseIn(PangoLayout* layout, const FontCollection& fonts) {
  FontUse use{.fontIsMissing = fonts.fontIsMissing(), .fileError = fonts.fileError()};
  for (const PangoLayoutRun* run : runsOf(layout)) {
    for (const PangoGlyphInfo& glyph : std::span(run->glyphs->glyphs, run->glyphs->num_glyphs)) {
      if ((glyph.glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0 && use.missingGlyph.empty()) {
        // Pango leaves a gap for a space that the font lacks.
        const gunichar letter = glyph.glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        use.missingGlyph = g_unichar_isspace(letter) != 0 ? "" : utf8Of(letter);
      }
    }
    PangoFont* font = run->item->analysis.font;
    if (font == nullptr) {
      continue;
    }
    if (const auto file = fonts.fileOf(font); std::ranges::count(use.files, file) == 0) {
      use.files.push_back(file);
    }
    const ColorLoss loss = colorLossOf(*run);
    if (!loss.format.empty() && fonts.isChosen(font)) {
      use.lostColors = loss.format;
      use.isBlank = use.isBlank || loss.isBlank;
    } else if (loss.isBlank && use.missingGlyph.empty()) {
      use.missingGlyph = firstVisibleOf(*run, layout);
    }
  }
  if (fonts.hasChoice() && use.missingGlyph.empty()) {
    findBorrowedGlyph(layout, fonts, use);
  }
  return use;
}

}  // namespace spindrift
