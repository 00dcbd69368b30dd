#pragma once

#include <span>
#include <string>
#include <string_view>

#include "scene/values.hpp"

namespace spindrift {

/// #rgb, #rgba, #rrggbb or #rrggbbaa, in either case.
std::optional<Value> parseColor(std::string_view text);

/// The nearest #rrggbb, or #rrggbbaa if it is not opaque.
std::string formatColor(const Value& color);

struct Palette {
  std::string_view name;
  std::vector<GradientStop> stops;
};

std::span<const Palette> palettes();

}  // namespace spindrift
