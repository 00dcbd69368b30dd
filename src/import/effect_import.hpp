#pragma once

#include "import/effect_file.hpp"
#include "import/open.hpp"

namespace spindrift {

/// What the file states, or else what is usual for its format.
YAxis yAxisOf(const EffectFile& file);

/// An effect as an ordinary scene, not yet framed, with its emitter at the stage's centre.
/// Whatever cannot be carried over exactly adds a line to `warnings`.
Scene importEffect(const EffectFile& file, std::optional<YAxis> yAxis,
                   std::vector<std::string>& warnings);

/// Plays a scene's first layer, and fits the stage, the poster time and the duration to it.
void frameEffect(Scene& scene);

}  // namespace spindrift
