#pragma once

#include "scene/audio.hpp"
#include "scene/keyframes.hpp"
#include "ui/core/pointer_recorder.hpp"
#include "ui/core/unique_number.hpp"

namespace spindrift::ui {

/// A document's playhead, and how it moves.
class Transport {
 public:
  bool paused = false;
  bool scrubbing = false;
  bool endless = true;  ///< If not, the work area repeats.
  std::optional<TimeSpan> marked;

  [[nodiscard]] bool stopped() const { return paused || scrubbing; }
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] std::int64_t tickIn(const Scene& scene) const { return tickAt(scene, seconds_); }
  [[nodiscard]] KeyCursor cursorIn(const Scene& scene) const;
  /// What is marked, or else all of the timeline in which anything is to be seen.
  [[nodiscard]] TimeSpan workArea(const Scene& scene) const;
  /// What the mouse has done that bears on the picture at the playhead, if anything.
  std::shared_ptr<const PointerRecording> mousePathIn(const Scene& scene) {
    return recorder_.recordingAt(scene, tickIn(scene));
  }

  /// The picture there is the scene's own, whatever the mouse has done.
  void seek(double seconds);
  /// The same, but fields keep what the mouse has done until the playhead is back at the start.
  void scrub(const Scene& scene, double seconds);
  void restart(const Scene& scene) { seek(endless ? 0 : workArea(scene).from); }
  /// Plays for ever from the start, where the player already is.
  void playCued();
  /// Pauses, and moves by whole frames.
  void step(const Scene& scene, int frames);
  /// Makes the work area begin or end at a time.
  void markStart(const Scene& scene, double seconds);
  void markEnd(const Scene& scene, double seconds);

  [[nodiscard]] bool seekIsPending() const { return seekPending_; }
  /// Returns the time of a seek that the player has yet to be sent, once.
  std::optional<double> takeSeek();
  /// Fills in what else the controls say of time.
  void fillIn(const Scene& scene, PlayerControls& controls);
  /// Returns whether the status is of a frame that was begun after the last seek.
  bool follow(const Scene& scene, const Status& status);

 private:
  void moveTo(double seconds);

  double seconds_ = 0;
  std::uint64_t seek_ = uniqueNumber();
  bool seekPending_ = true;
  bool hasPlayed_ = false;  ///< Since the last pause.
  PointerRecorder recorder_;
};

}  // namespace spindrift::ui
