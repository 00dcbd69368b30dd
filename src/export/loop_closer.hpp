#pragma once

#include "sim/simulation.hpp"

namespace spindrift {

/// Loops a scene that never repeats. The end of the loop fades into the ticks just before time 0,
/// which a second simulation plays.
class LoopCloser {
 public:
  static bool isNeededBy(const Scene& scene) { return crossFadeTicksOf(scene) > 0; }
  static std::string noticeFor(const Scene& scene);

  /// `prepare` must configure the second simulation in the same way as the first.
  LoopCloser(const Simulation& first, const std::function<void(Simulation&)>& prepare);

  /// Wraps a time into the first pass of the loop.
  [[nodiscard]] TickTime wrapped(TickTime time) const;
  /// Does one short step of the work that blended() needs, and returns whether that is finished.
  bool approach(TickTime time);
  /// Applies the cross-fade to the first simulation's frame at a wrapped time.
  std::future<Image> blended(TickTime time, std::future<Image> frame);

 private:
  [[nodiscard]] bool fadesAt(TickTime time) const { return time.tick >= length_ - fade_; }

  std::int64_t length_;
  std::int64_t fade_;
  std::unique_ptr<Backend> backend_;
  Simulation leadIn_;
};

}  // namespace spindrift
