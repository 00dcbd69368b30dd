#pragma once

#include "import/effect_file.hpp"
#include "import/open.hpp"

namespace spindrift {

/// The axis that the file states, or else the usual one for its format.
YAxis yAxisOf(const EffectFile& file);

/// Converts an effect to a scene with its emitter at the centre, before frameEffect() sizes it.
/// Anything that cannot be converted exactly adds a line to `warnings`.
Scene importEffect(const EffectFile& file, std::optional<YAxis> yAxis,
                   std::vector<std::string>& warnings);

/// Simulates a scene's first layer, and fits the stage, the poster time and the duration to it.
void frameEffect(Scene& scene);

}  // namespace spindrift
