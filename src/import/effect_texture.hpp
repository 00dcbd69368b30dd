#pragma once

#include <optional>

#include "import/effect_file.hpp"

namespace spindrift {

/// The file that the effect names, if it is there.
std::optional<std::filesystem::path> textureFileOf(const EffectFile& effect);

/// That file, or else the embedded texture, or else nothing. If neither can be read, that is an
/// InputError.
std::optional<Image> textureOf(const EffectFile& effect, std::vector<std::string>& warnings);

}  // namespace spindrift
