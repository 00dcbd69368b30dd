#pragma once

#include "sim/plan.hpp"

namespace spindrift {

/// Live frames may fall behind, and then take several ticks at once.
enum class Pace { offline, live };

/// One plan for every structure that the scene can reach in this view, for Backend::prepare().
std::vector<LayerPlan> shaderKeysOf(const Scene& scene, const View& view, Pace pace);

}  // namespace spindrift
