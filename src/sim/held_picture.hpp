#pragma once

#include "sim/layer_assets.hpp"
#include "sim/plan.hpp"

namespace spindrift {

/// A layer's last births: its emitter as it was then, and the ticks that have passed.
struct EmitterSnapshot {
  kernel::Emitter emitter{};
  std::int64_t elapsed = 0;
  kernel::Assembly assembly{};
};

/// Nothing once all is let go, or if it lies outside the view.
std::optional<HeldPlan> planHeld(const Scene& scene, const Layer& layer, const View& view,
                                 Moment moment, const EmitterSnapshot& snapshot,
                                 const LayerAssets& assets);

}  // namespace spindrift
