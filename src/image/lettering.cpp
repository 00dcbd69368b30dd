#include "image/lettering.hpp"

#include <glib.h>

#include <algorithm>

#include "base/file.hpp"
#include "image/type/typesetters.hpp"

namespace spindrift {

namespace {

bool suitsBuiltinFont(const std::string& text, const TypeStyle& style) {
  return style.font.empty() && style.weight == 0 && builtinFontHas(text);
}

}  // namespace

bool namesFontFile(const std::string& font) {
  return std::ranges::count(fontExtensions, extensionOf(font)) > 0;
}

Image drawLettering(const std::string& text, int side, const TypeStyle& style) {
  return (suitsBuiltinFont(text, style) ? drawInBuiltinFont : drawByPango)(text, side, style);
}

FontUse fontUseOf(const std::string& text, const TypeStyle& style) {
  return suitsBuiltinFont(text, style) ? FontUse() : fontUseByPango(text, style);
}

bool isUtf8(std::string_view text) {
  return g_utf8_validate_len(text.data(), text.size(), nullptr) != 0;
}

}  // namespace spindrift
