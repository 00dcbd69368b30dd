#pragma once

#include <map>

#include "sim/running_layer.hpp"

namespace spindrift {

/// A hash of all that the pointer has done since a scene's first tick.
using InputHash = std::uint64_t;

/// `inputHash` after one more of the span's ticks.
InputHash extended(InputHash inputHash, const TickSpan& span, std::int64_t tick);

/// Whether the two move their particles alike, however differently they show them.
bool moveAlike(const Scene& first, const Scene& second);

/// All that a scene's later ticks depend on.
struct Checkpoint {
  InputHash inputHash = 0;
  std::vector<RunningLayer::Saved> layers;
  std::vector<std::uint32_t> cells;
};

/// Moments of one scene that remembers everything, so that a seek need not replay it from the
/// start. They stay within a budget of the host's memory, and lie closest near the latest.
/// Simulations on one thread can share them.
class Checkpoints {
 public:
  explicit Checkpoints(std::uint64_t budget) : budget_(budget) {}

  /// Whether one of so many bytes is wanted at this tick.
  [[nodiscard]] bool wants(const Scene& scene, std::int64_t tick, InputHash inputHash,
                           std::uint64_t bytes) const;
  /// Those of another scene are forgotten.
  void keep(const Scene& scene, std::int64_t tick, Checkpoint checkpoint, std::uint64_t bytes);

  using Entry = std::pair<const std::int64_t, Checkpoint>;
  /// The latest within the span that a replay with its pointer would pass through, or null.
  const Entry* latestIn(const TickSpan& span);

  [[nodiscard]] std::size_t size() const { return kept_.size(); }

 private:
  void dropLeastMissed(std::int64_t near);

  std::uint64_t budget_;
  Scene scene_;
  std::map<std::int64_t, Checkpoint> kept_;
};

}  // namespace spindrift
