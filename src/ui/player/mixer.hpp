#pragma once

#include "ui/core/workspace.hpp"
#include "ui/player/player.hpp"

namespace spindrift::ui {

/// The player of the scene that shows, and a spare one. The spare gets a show's next scene ready,
/// and after the change it plays the last one through the cross-fade.
class Mixer {
 public:
  Mixer(Hardware hardware, const Scene& scene);

  [[nodiscard]] Player& current() const { return *current_; }

  /// Cues the show's next scene, and changes to it once that is due. While the current document is
  /// `held`, no other takes its place.
  void followShow(Workspace& workspace, bool held);
  /// Takes the spare's next step, without waiting for it.
  void advance(const View& view, Notices& notices);

  /// Whether the spare's picture is still to change.
  [[nodiscard]] bool working() const { return state_ == State::fading && !spareIsIdle_; }
  /// The picture that is fading out, or null, and how much of it still shows.
  [[nodiscard]] const ShownPicture* outgoing() const;
  [[nodiscard]] double outgoingShare() const { return outgoingShare_; }

 private:
  enum class State { idle, cueing, ready, fading };

  void followSetList(Workspace& workspace, const Document* next);
  void followTimeline(Workspace& workspace);
  void changeOnTime(Workspace& workspace, std::optional<std::size_t> place);
  void playOutgoing(Workspace& workspace, const CueMix& mix);

  void cue(const Workspace& workspace, Scene scene, double seconds);
  void cue(const Workspace& workspace, const CuedDocument& cued, double showSeconds);
  [[nodiscard]] bool hasCued(const CuedDocument& cued) const;
  void exchangePlayers(const PlayerControls& outgoing);

  std::unique_ptr<Player> current_;
  std::unique_ptr<Player> spare_;
  PlayerControls controls_;
  State state_ = State::idle;
  std::string error_;  ///< Why the cued scene cannot play.
  std::optional<PictureKind> outgoingKind_;
  double outgoingShare_ = 0;
  double readySeconds_ = 0;  ///< The time of its own at which the cued scene stands.
  bool spareIsIdle_ = false;
  Stopwatch sinceFollowed_;

  // For a set list.
  std::uint64_t cuedRevision_ = 0;
  double fadeSeconds_ = 0;
  Stopwatch sinceChange_;

  // For a timeline.
  std::optional<CuedDocument> cued_;
  double cuedFor_ = 0;  ///< The time in the show at which the spare stands ready.
  double lead_ = 0;     ///< How far ahead of the playhead a late cue was last made ready.
  bool late_ = false;
  std::uint64_t followedSeek_ = 0;
};

}  // namespace spindrift::ui
