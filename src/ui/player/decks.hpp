#pragma once

#include "ui/core/workspace.hpp"
#include "ui/player/player.hpp"

namespace spindrift::ui {

/// The player of the scene that shows, and a spare one. The spare gets a show's next scene ready,
/// and after the change it plays the last one through the cross-fade.
class Decks {
 public:
  /// What the spare is doing.
  enum class State { idle, cueing, ready, fading };

  Decks(Hardware hardware, const Scene& scene);

  [[nodiscard]] Player& current() const { return *current_; }
  [[nodiscard]] State state() const { return state_; }
  /// Why the cued scene cannot play, if it cannot.
  [[nodiscard]] const std::string& error() const { return error_; }
  std::string takeError() { return std::exchange(error_, {}); }

  /// Has the spare get a scene ready at a time of its own.
  void cue(const Workspace& workspace, Scene scene, double seconds);
  /// The cued scene now shows, and the spare fades out the last one with the controls that it had.
  void exchange(const PlayerControls& outgoing);
  /// Fades out a scene that was not playing. With `keepsPicture`, the spare's last picture shows
  /// until it has a new one.
  void fadeOut(const Workspace& workspace, Scene scene, double seconds, bool keepsPicture);
  void endFade() { state_ = state_ == State::fading ? State::idle : state_; }
  void stopSpare() { state_ = State::idle; }
  /// Frees the spare's memory, unless it is in use.
  void releaseSpare();

  /// Takes the spare's next step, without waiting for it.
  void advance(const View& view, Notices& notices);

  /// The picture that is fading out, or null.
  [[nodiscard]] const ShownPicture* outgoing() const;
  [[nodiscard]] bool spareIsPaused() const { return spareIsPaused_; }

  PlayerControls spareControls;
  double outgoingShare = 0;  ///< How much of the outgoing picture still shows.

 private:
  std::unique_ptr<Player> current_;
  std::unique_ptr<Player> spare_;
  State state_ = State::idle;
  std::string error_;
  std::optional<PictureKind> outgoingKind_;
  double readySeconds_ = 0;  ///< The time of its own at which the cued scene stands.
  bool spareIsPaused_ = false;
};

}  // namespace spindrift::ui
