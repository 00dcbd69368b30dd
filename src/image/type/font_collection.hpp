#pragma once

#include <pango/pango.h>

#include "image/formats/glib.hpp"
#include "image/lettering.hpp"

namespace spindrift {

/// The installed fonts and a style's own, and the one that the style asks for.
class FontCollection {
 public:
  explicit FontCollection(const TypeStyle& style);
  ~FontCollection();

  [[nodiscard]] PangoFontMap* map() const { return map_.get(); }
  /// It lists further families, for the characters that the first lacks.
  [[nodiscard]] PangoFontDescription* font() const { return font_.get(); }
  [[nodiscard]] bool fontIsMissing() const { return fontIsMissing_; }

 private:
  GlibPointer<PangoFontMap> map_;
  std::unique_ptr<PangoFontDescription, void (*)(PangoFontDescription*)> font_{
      nullptr, pango_font_description_free};
  bool fontIsMissing_ = false;
};

}  // namespace spindrift
