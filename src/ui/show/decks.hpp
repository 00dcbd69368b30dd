#pragma once

#include "ui/playback/player.hpp"

namespace spindrift::ui {

/// The player of the scene that shows, and a spare one. That gets the next scene ready, and after
/// the change plays the last one out.
class Decks {
 public:
  Decks(Hardware hardware, const Scene& scene);

  [[nodiscard]] Player& current() const { return *current_; }

  /// Has the spare bring a scene to its first picture.
  void cue(Scene scene, bool onGpu);
  void dropCue() { state_ = fading() ? state_ : State::idle; }
  [[nodiscard]] bool ready() const { return state_ == State::ready; }
  /// Why the cued scene cannot play; empty if nothing says so.
  [[nodiscard]] const std::string& error() const { return error_; }

  /// The cued scene becomes the current one. `outgoing` keeps the last one playing.
  void crossFade(Controls outgoing, double seconds);
  [[nodiscard]] bool fading() const { return state_ == State::fading; }
  /// The outgoing picture, and how much of it still shows. Only while fading.
  [[nodiscard]] const ShownPicture& outgoing() const { return spare_->picture(PictureKind::live); }
  [[nodiscard]] double outgoingShare() const;

  /// Takes the spare's next step, without waiting for it.
  void advance(const View& view);

 private:
  enum class State { idle, cueing, ready, fading };

  std::unique_ptr<Player> current_;
  std::unique_ptr<Player> spare_;
  Controls controls_;
  State state_ = State::idle;
  std::string error_;
  std::uint64_t cues_ = 0;
  double fadeSeconds_ = 0;
  Stopwatch sinceChange_;
};

}  // namespace spindrift::ui
