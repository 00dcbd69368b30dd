#pragma once

#include "sim/plan.hpp"

namespace spindrift {

/// Whether frames may fall behind, and take several ticks at once.
enum class Pace { offline, live };

/// A plan of every structure that the scene can come to in this view, for Backend::prepare().
std::vector<LayerPlan> shaderKeysOf(const Scene& scene, const View& view, Pace pace);

}  // namespace spindrift
