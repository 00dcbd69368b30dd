#pragma once

#include <pango/pango.h>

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

 private:
  GlibPointer<PangoFontMap> map_;
  std::unique_ptr<PangoFontDescription, void (*)(PangoFontDescription*)> font_{
      nullptr, pango_font_description_free};
  bool fontIsMissing_ = false;
};

}  // namespace spindrift
