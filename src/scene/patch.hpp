#pragma once

#include <optional>

#include "scene/value_writer.hpp"

namespace spindrift {

/// Edits a scene file's text as little as possible so that it holds `scene`. Returns nothing if the
/// text is not a valid scene, or if its layout cannot be kept. `respell` converts an image's name
/// in the text to the name that `nameAsset` gives that file.
std::optional<std::string> patchedText(
    const std::string& text, Scene scene, const AssetNamer& nameAsset,
    const std::function<std::string(const std::string&)>& respell);

}  // namespace spindrift
