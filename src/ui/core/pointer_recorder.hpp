#pragma once

#include "ui/core/player_controls.hpp"

namespace spindrift::ui {

/// Records where the mouse has held the pointer since the last seek, at the ticks where that
/// changed the scene. A paused picture and its export can then show what was playing.
class PointerRecorder {
 public:
  /// Takes in the ticks that a frame played.
  void follow(const Scene& scene, const Status& status);

  /// Null unless it bears on the picture at `tick`. It is the same object until more is played.
  std::shared_ptr<const PointerRecording> recordingAt(const Scene& scene, std::int64_t tick);

 private:
  PointerRecording held_;
  std::shared_ptr<const PointerRecording> snapshot_;
  std::optional<glm::dvec2> lastAt_;
};

}  // namespace spindrift::ui
