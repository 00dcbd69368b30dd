#pragma once

#include <optional>

#include "scene/value_writer.hpp"

namespace spindrift {

/// The text of a scene file, with the least changes that make it hold `scene`. Nothing if it is no
/// scene, or is laid out in a way that cannot be kept.
///
/// `respell` turns an image's name in the text into what `nameAsset` would call that file.
std::optional<std::string> patchedText(
    const std::string& text, Scene scene, const AssetNamer& nameAsset,
    const std::function<std::string(const std::string&)>& respell);

}  // namespace spindrift
