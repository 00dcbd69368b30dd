#pragma once

#include <fontconfig/fontconfig.h>
#include <pango/pango.h>

#include <map>

#include "image/formats/glib.hpp"
#include "image/lettering.hpp"

namespace spindrift {

/// The installed fonts together with a style's own font files, and the font that the style selects.
class FontCollection {
 public:
  explicit FontCollection(const TypeStyle& style);
  ~FontCollection();

  [[nodiscard]] PangoFontMap* map() const { return map_.get(); }
  /// The description also lists fallback families, for characters that the first one lacks.
  [[nodiscard]] PangoFontDescription* font() const { return font_.get(); }
  [[nodiscard]] bool fontIsMissing() const { return fontIsMissing_; }
  [[nodiscard]] const std::string& fileError() const { return fileError_; }
  /// Whether the style names a particular font, and that font was found.
  [[nodiscard]] bool hasChoice() const { return !chosenFamily_.empty(); }
  [[nodiscard]] bool isChosen(PangoFont* font) const;
  /// For a web font, this is the file that it was unpacked from.
  [[nodiscard]] std::filesystem::path fileOf(PangoFont* font) const;

 private:
  bool addFont(FcConfig* config, const std::filesystem::path& file, const char* family);

  GlibPointer<PangoFontMap> map_;
  std::unique_ptr<PangoFontDescription, void (*)(PangoFontDescription*)> font_{
      nullptr, pango_font_description_free};
  bool fontIsMissing_ = false;
  std::string fileError_;
  std::string chosenFamily_;
  std::map<std::filesystem::path, std::filesystem::path> sources_;
};

}  // namespace spindrift
