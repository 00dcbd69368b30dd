#pragma once

#include <functional>

#include "sim/backend.hpp"
#include "sim/held_picture.hpp"
#include "sim/schedule.hpp"
#include "sim/timeline.hpp"

namespace spindrift {

/// One layer's particles, and what planning its next tick needs to know of their past.
class RunningLayer {
 public:
  using IsFrame = std::function<bool(std::int64_t tick)>;

  /// What a layer remembers, apart from its particles.
  struct Past {
    LayerAssets assets;
    std::int64_t used = 0;  ///< Slots that have been stepped.
    bool added = false;     ///< Whether an edit brought the others.
    double lit = 0;         ///< About how many slots have come into use.
    double litPerTick = 0;
    std::int64_t skipped = 0;  ///< Ticks dropped for moving once a frame.
    std::optional<EmitterSnapshot> snapshot;
    bool emitterMoves = false;  ///< Only known for a layer that assembles.
  };

  struct Saved {
    Past past;
    std::vector<std::uint32_t> words;
    std::uint32_t now = 0;
  };

  explicit RunningLayer(std::unique_ptr<Pool> pool) : pool_(std::move(pool)) {}

  [[nodiscard]] Pool* pool() const { return pool_.get(); }
  /// How many of its slots have been stepped.
  [[nodiscard]] std::uint32_t used() const { return static_cast<std::uint32_t>(past_.used); }
  /// Whether it has anything to draw.
  [[nodiscard]] bool shows(const Layer& layer) const { return takesPart(layer) && past_.used > 0; }
  /// Slots from `first`; empty ones read as zero.
  [[nodiscard]] std::vector<Particle> particles(std::int64_t first, std::int64_t count) const;
  [[nodiscard]] std::vector<Extras> extras(std::int64_t first, std::int64_t count) const;
  /// The same particles on another backend.
  [[nodiscard]] RunningLayer copiedTo(Backend& backend, const Layer& layer) const;
  [[nodiscard]] Saved save() const;
  void restore(const Saved& saved);

  /// Takes those of another layer's tables that `layer` would make too.
  void shareTables(const Layer& layer, const RunningLayer& other) {
    past_.assets.share(layer, other.past_.assets);
  }
  /// Takes an edit of the layer, which is `live` if its scene has started.
  void adopt(const Scene& scene, const Layer& layer, bool live);
  void restart(const Layer& layer);

  /// Plans the span's ticks, and counts them as taken. There may be none to take.
  LayerPlan takeTicks(const Layer& layer, const TickSpan& span, const IsFrame& isFrame);
  /// Plans a look ahead to the span's last tick.
  [[nodiscard]] LayerPlan lookAhead(const Layer& layer, const TickSpan& span) const;
  [[nodiscard]] std::optional<HeldPlan> heldIn(const Scene& scene, const Layer& layer,
                                               const View& view, Moment moment) const;
  /// The slot whose turn comes next after `tick`, and so that of the oldest particle.
  [[nodiscard]] std::uint32_t oldestSlot(const Scene& scene, const Layer& layer,
                                         std::int64_t tick) const;
  /// How many particles share the layer's light.
  [[nodiscard]] double population(const Scene& scene, const Layer& layer) const;

 private:
  [[nodiscard]] std::int64_t ownTick(const Scene& scene, std::int64_t tick) const;
  [[nodiscard]] LayerPlan structureOf(const Layer& layer, const Schedule& schedule,
                                      const TickSpan& span) const;
  void updateSnapshot(const Layer& layer, const kernel::Tick& tick);
  [[nodiscard]] kernel::Tick tickOf(const Layer& layer, const Schedule& schedule,
                                    const TickSpan& span, std::int64_t tick) const;

  std::unique_ptr<Pool> pool_;
  Past past_;
};

}  // namespace spindrift
