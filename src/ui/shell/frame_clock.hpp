#pragma once

#include "base/stopwatch.hpp"

namespace spindrift::ui {

/// Decides when the window draws, and when it sleeps.
class FrameClock {
 public:
  struct Demand {
    bool changing = false;  ///< An event came, or the screen changes without one.
    bool visible = true;
    bool exporting = false;  ///< An export advances with the frames, seen or not.
  };

  /// Whether to draw a frame now.
  bool takeFrame(Demand demand);
  /// How long to wait for an event before asking again, in seconds.
  [[nodiscard]] double rest() const { return resting_ ? longestRest : 0; }
  /// Sleeps until the next frame is due at this many a second.
  void pace(double rate);

 private:
  /// ImGui needs a few frames to settle after an event.
  static constexpr int settlingFrames = 3;
  /// An idle window still looks for changes to its file.
  static constexpr double longestRest = 0.25;

  int framesToDraw_ = settlingFrames;
  bool resting_ = false;
  Stopwatch uptime_;
  double frameDueAt_ = 0;
};

}  // namespace spindrift::ui
