#pragma once

#include "ui/player/still.hpp"

namespace spindrift::ui {

/// Makes a rough picture of an edit or a seek at once, while its exact replay is still to come. It
/// replays with fewer particles, and builds the trails in a few draws that each stand for several
/// ticks.
class Draft {
 public:
  /// How much work a draft may take. With the defaults, it shows within a tenth of a second.
  struct Limits {
    double seconds = 0.045;
    double particleTicks = 1e7;  ///< A first guess, which then follows the machine's speed.
  };

  Draft(std::shared_ptr<Device> device, Limits limits)
      : device_(std::move(device)), limits_(limits) {}

  /// Returns false if there is no time or no memory for a picture, or if the scene has fields or a
  /// video emitter, whose ticks cost the same with any count.
  bool replay(const Renderer& live, const Still::Subject& subject);

  /// It holds the picture once replay() has returned true.
  [[nodiscard]] Renderer& renderer() const { return *renderer_; }

 private:
  bool stepTo(std::int64_t tick);
  void drawTo(std::int64_t tick, const Stopwatch& watch);

  std::shared_ptr<Device> device_;
  Limits limits_;
  std::unique_ptr<Renderer> renderer_;
};

/// Draws the particles where they are, as the edited scene shows them. This suits any scene, but it
/// cannot show a change to their motion.
void redrawRoughly(Renderer& renderer);

}  // namespace spindrift::ui
