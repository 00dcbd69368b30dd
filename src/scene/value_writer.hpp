#pragma once

#include <functional>
#include <string>

#include "scene/parameters.hpp"

namespace spindrift {

/// Gives the name under which a scene file refers to an image.
using AssetNamer = std::function<std::string(const Asset&)>;

/// A property's value as TOML, in its plainest form that reads back exactly.
std::string valueText(const Property& property, const AssetNamer& nameAsset);

/// Quotes and escapes text as a TOML string.
std::string quotedText(std::string_view text);

}  // namespace spindrift
