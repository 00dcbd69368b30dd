#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace spindrift {

enum class TextAlign { center, left, right };

/// How text is set.
struct TypeStyle {
  std::string font;         ///< A family's name or a file's. With none, it is the built-in one.
  std::string folder;       ///< Of fonts that come before the installed ones.
  std::int64_t weight = 0;  ///< 0 leaves it to the font.
  TextAlign align = TextAlign::center;
  double letterSpacing = 0;  ///< In ems.
  double lineSpacing = 1;
  auto operator<=>(const TypeStyle&) const = default;  // NOLINT(modernize-use-nullptr)
};

constexpr std::array<std::string_view, 6> fontExtensions{".ttf", ".otf",  ".ttc",
                                                         ".otc", ".woff", ".woff2"};

/// Whether a style's font is a file, and no family.
bool namesFontFile(const std::string& font);

/// UTF-8 text as white on clear, cropped to the ink and about `side` pixels along its longer side.
/// Text with no ink gives one clear pixel.
Image drawLettering(const std::string& text, int side, const TypeStyle& style = {});

/// The fonts that a text comes to be set in.
struct FontUse {
  bool fontIsMissing = false;
  std::string missingGlyph{};  ///< The first character that no font has.
  std::vector<std::filesystem::path> files{};
};

FontUse fontUseOf(const std::string& text, const TypeStyle& style);

/// In alphabetical order.
std::vector<std::string> installedFonts();

bool isUtf8(std::string_view text);

}  // namespace spindrift
