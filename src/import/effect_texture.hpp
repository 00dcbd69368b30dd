#pragma once

#include <optional>

#include "import/effect_file.hpp"

namespace spindrift {

/// The texture file that the effect names, if it exists.
std::optional<std::filesystem::path> textureFileOf(const EffectFile& effect);

/// Loads the named texture file, or else the embedded texture. Returns nothing if there is neither,
/// and throws an InputError if there is a texture but none can be read.
std::optional<Image> textureOf(const EffectFile& effect, std::vector<std::string>& warnings);

}  // namespace spindrift
