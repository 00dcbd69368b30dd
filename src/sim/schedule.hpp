#pragma once

#include <string>

#include "scene/animation.hpp"
#include "scene/scene.hpp"

namespace spindrift {

/// The length of the scene's loop in ticks, or 0.
std::int64_t loopLengthOf(const Scene& scene);
/// The loop's length if the simulation itself repeats, and otherwise 0. It cannot repeat with
/// fields, or with parents, children or ribbons that outlive the loop.
std::int64_t loopTicksOf(const Scene& scene);
/// The length of the cross-fade that closes a loop which cannot repeat, or 0.
std::int64_t crossFadeTicksOf(const Scene& scene);

/// Wraps `tick` into a loop of this length. A length of 0 leaves it unchanged.
std::int64_t wrapTick(std::int64_t tick, std::int64_t length);

/// Why the scene cannot loop, naming the layer. Empty if it can loop or has no loop.
std::string loopError(const Scene& scene);

/// Converts a looping scene's paced layers to cycling ones with the same rate and brightness.
void fitToItsLoop(Scene& scene);

/// Decides when each of a layer's slots may spawn, which is called the slot's turn.
///
/// A cycle has `steps` steps and lasts `period` ticks. A step is a slot, a burst of slots, or for a
/// stream 1/2^32 of the golden-ratio order. The births of any tick are computed without earlier
/// ticks. A child's turn only makes its slot available, and the parent's event then fills it.
class Schedule {
 public:
  Schedule(const Scene& scene, const Layer& layer);

  /// `tick` counts from the scene's first tick. Slots from `used` on have never been stepped. If an
  /// edit `added` them, they may have missed their only turn.
  [[nodiscard]] kernel::Births birthsAt(std::int64_t tick, std::int64_t used, bool added) const;

  /// The result is negative before the start, and wraps with the loop if there is one.
  [[nodiscard]] std::int64_t ticksIntoEmission(std::int64_t tick) const {
    return wrapTick(tick - start_, loop_);
  }
  /// The number of slots that take turns in one loop.
  [[nodiscard]] std::int64_t poolSize() const {
    return streams_ ? count_ / pools_ : steps_ * stepSlots_;
  }

  [[nodiscard]] bool waitsAt(std::int64_t tick) const { return loop_ == 0 && tick < start_; }

  /// The index of the burst that fires at `tick`, counted within the loop if there is one.
  [[nodiscard]] std::int64_t burstAt(std::int64_t tick) const;

  /// Whether the state at any tick follows from the last memory() ticks alone.
  [[nodiscard]] bool forgets() const { return forgets_; }
  [[nodiscard]] std::int64_t memory() const { return longestLife_; }
  [[nodiscard]] double period() const { return period_; }

  /// The tick by which every particle has died, unless births or lives go on for ever.
  [[nodiscard]] std::optional<std::int64_t> end() const;

  /// Lives longer than the loop need several pools of slots. Each pool spawns for one loop in turn.
  [[nodiscard]] std::int64_t pools() const { return pools_; }

  struct Run {
    std::int64_t slot;
    std::int64_t length;
  };
  /// The consecutive slots from position `place` on, in an ordering that repeats with the loop.
  [[nodiscard]] Run runAt(std::int64_t place, std::int64_t tick) const;

  /// The factor by which fitting the loop has lowered the birth rate.
  [[nodiscard]] double thinning() const { return thinning_; }

 private:
  void divideCycle();
  void fitToLoop();
  [[nodiscard]] std::int64_t firstSlotAt(std::int64_t tick) const;
  [[nodiscard]] double turnTicksBefore(std::int64_t sinceStart) const;
  [[nodiscard]] std::int64_t triggersBefore(std::int64_t sinceStart) const;
  [[nodiscard]] std::int64_t stepsBefore(std::int64_t sinceStart) const;
  [[nodiscard]] kernel::Fill fillAt(std::int64_t sinceStart, bool added) const;

  const Layer* layer_;
  bool streams_;
  std::int64_t parents_;
  std::int64_t count_;
  std::int64_t loop_;
  double tickRate_;
  SignalSources sources_;
  std::int64_t firstTick_;
  std::int64_t start_ = 0;
  std::int64_t duration_ = 0;
  std::int64_t longestLife_ = 1;
  std::int64_t steps_ = 1;
  std::int64_t stepSlots_ = 1;
  std::int64_t pools_ = 1;
  double period_ = 1;
  double thinning_ = 1;
  bool forgets_ = false;
};

}  // namespace spindrift
