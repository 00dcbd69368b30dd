#pragma once

#include "ui/core/workspace.hpp"
#include "ui/player/player.hpp"

namespace spindrift::ui {

/// Plays the show's next scene to the current sound, for the performer alone. It is small, and runs
/// on one thread of the CPU, so that it takes little from the output.
class NextPreview {
 public:
  /// It runs only while the window asks for it.
  void update(Workspace& workspace, const Hardware& hardware);
  /// Null until the next scene has a picture.
  [[nodiscard]] const Texture* picture() const;

 private:
  std::unique_ptr<Player> player_;
  PlayerControls controls_;
  std::array<std::uint64_t, 3>
      subject_{};  ///< The revisions of the scene and the sound, and the seek.
  bool hasPicture_ = false;
  Stopwatch sinceFrame_;
};

}  // namespace spindrift::ui
