#pragma once

#include <span>
#include <string>
#include <string_view>

#include "scene/values.hpp"

namespace spindrift {

/// Parses #rgb, #rgba, #rrggbb or #rrggbbaa, in upper or lower case.
std::optional<Value> parseColor(std::string_view text);

/// Rounds to #rrggbb, or to #rrggbbaa if the colour is not opaque.
std::string formatColor(const Value& color);

struct Palette {
  std::string_view name;
  std::vector<GradientStop> stops;
};

std::span<const Palette> palettes();

}  // namespace spindrift
