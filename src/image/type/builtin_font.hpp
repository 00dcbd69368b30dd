#pragma once

#include "image/lettering.hpp"

// The built-in font gives the same pixels on every machine. Pango draws all other text.
namespace spindrift {

/// How far to the left of the alignment axis a line of this width starts.
constexpr int indentOf(int width, TextAlign align) {
  return align == TextAlign::center ? width / 2 : align == TextAlign::right ? width : 0;
}

bool builtinFontHas(const std::string& text);
Image drawInBuiltinFont(const std::string& text, int side, const TypeStyle& style);

}  // namespace spindrift
