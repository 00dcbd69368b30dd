#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

/// Rewrites an SVG as editors and web tools write it, so that librsvg draws it as a browser would.
/// Throws an InputError if it is damaged, or past a limit.
std::string normalizedSvg(std::string_view source);

/// Says what is not drawn as a browser would draw it, and what to do about that.
std::vector<std::string> svgWarningsFor(std::string_view source);

}  // namespace spindrift
