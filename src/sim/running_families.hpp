#pragma once

#include "sim/backend.hpp"

namespace spindrift {

/// Where a scene's parents leave each tick's events for their children. It outlasts no tick.
class RunningFamilies {
 public:
  static std::uint64_t bytesFor(const Scene& scene);

  RunningFamilies() = default;
  RunningFamilies(Backend& backend, const Scene& scene);

  /// Ties together the plans of the scene's layers for one tick.
  void connect(const Scene& scene, std::span<LayerPlan> plans) const;

 private:
  std::unique_ptr<Columns> events_;
};

/// For each layer, whether it must take its tick before any is drawn, and then be drawn as it
/// stands. `ranks` gives the order of drawing, and `apart` those that must for reasons of their
/// own.
std::vector<bool> steppedApart(const Scene& scene, std::span<const std::size_t> ranks,
                               std::vector<bool> apart);

}  // namespace spindrift
