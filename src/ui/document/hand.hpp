#pragma once

#include "ui/playback/controls.hpp"

namespace spindrift::ui {

/// Remembers what the mouse has done to the scene since the last seek, so that a paused picture and
/// its export can show the same.
class Hand {
 public:
  /// Takes in the ticks that a frame played.
  void follow(const Scene& scene, const Status& status);
  void forget() { *this = {}; }

  /// Null unless it bears on the picture at `tick`. It is the same object until more is played.
  std::shared_ptr<const PointerRecording> performanceAt(const Scene& scene, std::int64_t tick);

 private:
  PointerRecording held_;
  std::shared_ptr<const PointerRecording> snapshot_;
  std::optional<glm::dvec2> lastAt_;
};

}  // namespace spindrift::ui
