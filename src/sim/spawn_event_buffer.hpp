#pragma once

#include "sim/backend.hpp"

namespace spindrift {

/// Where a scene's parents leave each tick's events for their children. It outlasts no tick.
class SpawnEventBuffer {
 public:
  static std::uint64_t bytesFor(const Scene& scene);

  SpawnEventBuffer() = default;
  SpawnEventBuffer(Backend& backend, const Scene& scene);

  /// Ties together the plans of the scene's layers for one tick.
  void connect(const Scene& scene, std::span<LayerPlan> plans) const;

 private:
  std::unique_ptr<Columns> events_;
};

/// For each layer, whether it must take its tick before any is drawn, and then be drawn as it
/// stands. `ranks` gives the order of drawing, and `separate` those that must for reasons of their
/// own.
std::vector<bool> steppedSeparately(const Scene& scene, std::span<const std::size_t> ranks,
                                    std::vector<bool> separate);

}  // namespace spindrift
