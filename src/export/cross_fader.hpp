#pragma once

#include "sim/simulation.hpp"

namespace spindrift {

/// Closes the loop of a scene that never repeats. Over its last moments it fades into those that
/// led up to its first, which a second simulation plays.
class CrossFader {
 public:
  static bool isNeededBy(const Scene& scene) { return crossFadeTicksOf(scene) > 0; }
  /// What to tell the user.
  static std::string noticeFor(const Scene& scene);

  /// `prepare` sets the second simulation up as the first one is.
  CrossFader(const Simulation& first, const std::function<void(Simulation&)>& prepare);

  /// A time within the loop's first pass.
  [[nodiscard]] TickTime wrapped(TickTime time) const;
  /// Does one short slice of what blended() needs, and returns whether that is all.
  bool approach(TickTime time);
  /// The first simulation's frame at a wrapped time, as the loop shows it.
  std::future<Image> blended(TickTime time, std::future<Image> frame);

 private:
  [[nodiscard]] bool fadesAt(TickTime time) const { return time.tick >= length_ - fade_; }

  std::int64_t length_;
  std::int64_t fade_;
  std::unique_ptr<Backend> backend_;
  Simulation leadIn_;
};

}  // namespace spindrift
