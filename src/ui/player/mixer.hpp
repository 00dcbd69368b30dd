#pragma once

#include "ui/core/workspace.hpp"
#include "ui/player/player.hpp"

namespace spindrift::ui {

/// The player of the scene that shows, and a spare one. The spare gets the set list's next scene
/// ready, and after the change it plays the last one through the cross-fade.
class Mixer {
 public:
  Mixer(Hardware hardware, const Scene& scene);

  [[nodiscard]] Player& current() const { return *current_; }

  /// Fades to black or back, cues the next scene, and changes to it once that is asked for. No
  /// scene changes while it is `held`.
  void followSetList(Workspace& workspace, bool held);
  /// Takes the spare's next step, without waiting for it.
  void advance(const View& view);

  [[nodiscard]] bool fading() const { return state_ == State::fading; }
  /// The outgoing picture, and how much of it still shows. Only while fading.
  [[nodiscard]] const ShownPicture& outgoing() const { return spare_->picture(PictureKind::live); }
  [[nodiscard]] double outgoingShare() const;
  /// How dark the output is, from 0 to 1.
  [[nodiscard]] double darkness() const { return darkness_; }

 private:
  enum class State { idle, cueing, ready, fading };

  void cue(const Document& document, bool onGpu);
  void crossFade(Controls outgoing, double seconds);

  std::unique_ptr<Player> current_;
  std::unique_ptr<Player> spare_;
  Controls controls_;
  State state_ = State::idle;
  std::uint64_t cuedRevision_ = 0;
  std::string error_;  ///< Why the cued scene cannot play.
  double fadeSeconds_ = 0;
  double darkness_ = 0;
  Stopwatch sinceChange_;
  Stopwatch sinceFollowed_;
};

}  // namespace spindrift::ui
