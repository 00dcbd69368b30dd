#pragma once

#include <string>

#include "scene/animation.hpp"
#include "scene/scene.hpp"

namespace spindrift {

/// The length of the scene's loop in ticks, or 0.
std::int64_t loopLengthOf(const Scene& scene);
/// The same, if its ticks themselves repeat. Those of a scene with fields cannot, and nor can
/// those of parents, children or ribbons that outlive the loop.
std::int64_t loopTicksOf(const Scene& scene);
/// How long a cross-fade closes the loop of such a scene instead, or 0.
std::int64_t crossFadeTicksOf(const Scene& scene);

/// `tick` within a loop of that length; unchanged if the length is 0.
std::int64_t wrapTick(std::int64_t tick, std::int64_t length);

/// Why the scene cannot loop as it asks to, naming the layer; empty if it can, or does not ask.
std::string loopError(const Scene& scene);

/// Turns the paced layers of a looping scene into ones that can loop, with the same rate and light.
void fitToItsLoop(Scene& scene);

/// When each of a layer's slots takes its turn to be born.
///
/// A cycle goes through `steps` steps in `period` ticks. A step is a slot, a burst of slots, or for
/// a stream one 2^32th of the golden-ratio order. Any tick's births follow without the ones before.
/// A child's turn only opens its slot, for its parent to fill.
class Schedule {
 public:
  Schedule(const Scene& scene, const Layer& layer);

  /// `tick` counts from the scene's first. Slots from `used` on have never been stepped; if they
  /// are `added` by an edit, they may have missed their only turn.
  [[nodiscard]] kernel::Births birthsAt(std::int64_t tick, std::int64_t used, bool added) const;

  /// Negative before its start, and within the loop if there is one.
  [[nodiscard]] std::int64_t ticksIntoEmission(std::int64_t tick) const {
    return wrapTick(tick - start_, loop_);
  }
  /// The slots that take turns in one loop.
  [[nodiscard]] std::int64_t poolSize() const {
    return streams_ ? count_ / pools_ : steps_ * stepSlots_;
  }

  /// Whether emission has yet to begin.
  [[nodiscard]] bool waitsAt(std::int64_t tick) const { return loop_ == 0 && tick < start_; }

  /// The number of the burst that `tick` sets off, counted within the loop if there is one.
  [[nodiscard]] std::int64_t burstAt(std::int64_t tick) const;

  /// Whether the state at any tick follows from the last memory() ticks alone.
  [[nodiscard]] bool forgets() const { return forgets_; }
  [[nodiscard]] std::int64_t memory() const { return longestLife_; }
  [[nodiscard]] double period() const { return period_; }

  /// The tick by which every particle has died, unless births or lives go on for ever.
  [[nodiscard]] std::optional<std::int64_t> end() const;

  /// Lives longer than the loop need several pools of slots, which take one loop each in turn.
  [[nodiscard]] std::int64_t pools() const { return pools_; }

  struct Run {
    std::int64_t slot;
    std::int64_t length;
  };
  /// The slots that stand from `place` on at `tick`, in an order that repeats with the loop.
  [[nodiscard]] Run runAt(std::int64_t place, std::int64_t tick) const;

  /// How many times rarer births are than the layer asks for, after fitting them to the loop.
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
