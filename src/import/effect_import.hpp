#pragma once

#include "import/effect_file.hpp"
#include "import/open.hpp"

namespace spindrift {

/// An effect as an ordinary scene, not yet framed, with its emitter at the stage's centre.
/// Whatever cannot be carried over exactly adds a line to `warnings`.
Scene importEffect(const EffectFile& file, std::optional<YAxis> yAxis,
                   std::vector<std::string>& warnings);

/// Plays a scene's first layer, and fits the stage, the poster time and the duration to it.
void frameEffect(Scene& scene);

}  // namespace spindrift
