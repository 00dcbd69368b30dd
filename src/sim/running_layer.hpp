#pragma once

#include <functional>

#include "sim/backend.hpp"
#include "sim/layer_assets.hpp"
#include "sim/timeline.hpp"

namespace spindrift {

/// One layer's particles, and the history that is needed to plan its next tick.
class RunningLayer {
 public:
  using IsFrame = std::function<bool(std::int64_t tick)>;

  struct Past {
    LayerAssets assets;
    std::int64_t used = 0;  ///< The number of slots that have been stepped.
    bool added = false;     ///< Whether the slots from `used` on were added by a live edit.
    double spawned = 0;     ///< An estimate of how many slots have spawned, for scaling brightness.
    double spawnedPerTick = 0;
    std::int64_t skipped = 0;      ///< Ticks that were skipped because of `once_per_frame`.
    std::int64_t ticksToLive = 0;  ///< At 0, every particle has died, and the layer needs no work.
    std::optional<EmitterSnapshot> snapshot;
    bool emitterMoves = false;  ///< Only set for a layer that assembles.
  };

  struct Saved {
    Past past;
    std::unique_ptr<Snapshot> particles;
    std::uint32_t now = 0;
  };

  explicit RunningLayer(std::unique_ptr<Pool> pool) : pool_(std::move(pool)) {}

  [[nodiscard]] Pool* pool() const { return pool_.get(); }
  [[nodiscard]] std::uint32_t used() const { return static_cast<std::uint32_t>(past_.used); }
  [[nodiscard]] bool shows(const Layer& layer) const {
    return takesPart(layer) && past_.used > 0 && past_.ticksToLive > 0;
  }
  [[nodiscard]] std::vector<Particle> particles(std::int64_t first, std::int64_t count) const;
  [[nodiscard]] std::vector<Extras> extras(std::int64_t first, std::int64_t count) const;
  [[nodiscard]] RunningLayer copiedTo(Backend& backend, const Layer& layer) const;
  [[nodiscard]] Saved save(std::int64_t parts) const;
  void restore(const Saved& saved);

  void shareTables(const Layer& layer, const RunningLayer& other) {
    past_.assets.share(layer, other.past_.assets);
  }
  /// Applies an edit of the layer. `live` is true if the scene has already started.
  void adopt(const Scene& scene, const Layer& layer, bool live);
  void restart(const Layer& layer);

  /// Plans the span's ticks, and records them as taken. The plan may have no ticks.
  LayerPlan takeTicks(const Layer& layer, const TickSpan& span, const IsFrame& isFrame);
  /// Plans an interpolation towards the span's last tick, which changes no state.
  [[nodiscard]] LayerPlan lookAhead(const Layer& layer, const TickSpan& span) const;
  [[nodiscard]] std::optional<HeldPlan> heldIn(const Scene& scene, const Layer& layer,
                                               const View& view, Moment moment) const;
  /// The slot of the oldest particle, which is the next to respawn after `tick`.
  [[nodiscard]] std::uint32_t oldestSlot(const Scene& scene, const Layer& layer,
                                         std::int64_t tick) const;
  /// The number of particles that share the layer's brightness.
  [[nodiscard]] double population(const Scene& scene, const Layer& layer) const;

 private:
  [[nodiscard]] std::int64_t ownTick(const Scene& scene, std::int64_t tick) const;
  [[nodiscard]] LayerPlan structureOf(const Layer& layer, const Schedule& schedule,
                                      const TickSpan& span) const;
  void updateTicksToLive(const Layer& layer, const Schedule& schedule,
                         const kernel::Births& births);
  void updateSnapshot(const Layer& layer, const kernel::Tick& tick);
  [[nodiscard]] kernel::Tick tickOf(const Layer& layer, const Schedule& schedule,
                                    const TickSpan& span, std::int64_t tick) const;

  std::unique_ptr<Pool> pool_;
  Past past_;
};

}  // namespace spindrift
