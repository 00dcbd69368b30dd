#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace spindrift {

enum class TextAlign { center, left, right };

struct TypeStyle {
  std::string font;         ///< A family name or a file's path. Empty means the built-in font.
  std::string folder;       ///< A folder of fonts that take priority over installed ones.
  std::int64_t weight = 0;  ///< 0 means the font's own weight.
  TextAlign align = TextAlign::center;
  double letterSpacing = 0;  ///< In ems.
  double lineSpacing = 1;
  auto operator<=>(const TypeStyle&) const = default;  // NOLINT(modernize-use-nullptr)
};

constexpr std::array<std::string_view, 6> fontExtensions{".ttf", ".otf",  ".ttc",
                                                         ".otc", ".woff", ".woff2"};

/// Whether a TypeStyle::font is the path of a file rather than a family name.
bool namesFontFile(const std::string& font);

/// Draws UTF-8 text in white on a transparent image, cropped to the glyphs and about `side` pixels
/// on its longer side. Text with no visible glyphs gives one transparent pixel.
Image drawLettering(const std::string& text, int side, const TypeStyle& style = {});

/// The font files that a text is drawn with, and what could not be found.
struct FontUse {
  bool fontIsMissing = false;
  std::string missingGlyph{};  ///< The first character that no font has.
  std::vector<std::filesystem::path> files{};
  std::string fileError{};  ///< Why the font's file is missing, if it is past a limit.
  /// The first character that comes from another font, unless only its script is foreign to the
  /// chosen one, and that font's family.
  std::string borrowedGlyph{};
  std::string lender{};
  /// "COLRv1" or "SVG", if the chosen font has its colours in that form and they cannot be drawn.
  std::string_view lostColors{};
  bool isBlank = false;  ///< Whether the glyphs are lost with them.
};

FontUse fontUseOf(const std::string& text, const TypeStyle& style);

/// Returns family names in alphabetical order.
std::vector<std::string> installedFonts();

bool isUtf8(std::string_view text);

}  // namespace spindrift
