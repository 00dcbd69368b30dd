#pragma once

#include "sim/simulation.hpp"

namespace spindrift {

/// How far behind the stage's centre the nearest particles lie that show around a pixel of `view`.
/// It is empty if there are none.
std::optional<double> depthShownAt(const Simulation& simulation, const View& view,
                                   glm::dvec2 pixel);

}  // namespace spindrift
