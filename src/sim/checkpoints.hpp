#pragma once

#include <map>

#include "sim/running_layer.hpp"

namespace spindrift {

/// A hash of all pointer and live input since a scene's first tick.
using InputHash = std::uint64_t;

/// Adds the input at one of the span's ticks to the hash.
InputHash extendInputHash(InputHash inputHash, const TickSpan& span, std::int64_t tick);

/// Whether two scenes move their particles identically, even if they draw them differently.
bool haveSameMotion(const Scene& first, const Scene& second);

struct Checkpoint {
  InputHash inputHash = 0;
  std::vector<RunningLayer::Saved> layers;
  std::unique_ptr<Snapshot> cells;
};

/// Saved states of a scene with fields, so that a seek need not replay from the start. They fit a
/// budget of host memory, and are densest near the latest. One thread's simulations can share them.
class Checkpoints {
 public:
  explicit Checkpoints(std::uint64_t budget) : budget_(budget) {}

  /// Whether to save a checkpoint of this size at this tick.
  [[nodiscard]] bool wants(const Scene& scene, std::int64_t tick, InputHash inputHash,
                           std::uint64_t bytes) const;
  /// Discards all earlier checkpoints if they came from a scene with different motion.
  void keep(const Scene& scene, std::int64_t tick, Checkpoint checkpoint, std::uint64_t bytes);

  /// Brings one more part of the newest checkpoint to the host. Call it once a tick.
  /// Returns whether any is left.
  bool advance();

  using Entry = std::pair<const std::int64_t, Checkpoint>;
  /// The latest checkpoint in the span that matches a replay with the span's input, or null.
  const Entry* latestIn(const TickSpan& span);

  [[nodiscard]] std::size_t size() const { return kept_.size(); }

 private:
  void evictOne(std::int64_t near);

  std::uint64_t budget_;
  Scene scene_;
  std::int64_t newest_ = 0;  ///< Its tick. All other checkpoints are wholly on the host.
  std::map<std::int64_t, Checkpoint> kept_;
};

/// Checkpoints with the budget that the window gives them.
std::shared_ptr<Checkpoints> makeLiveCheckpoints();

}  // namespace spindrift
