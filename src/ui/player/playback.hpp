#pragma once

#include <variant>

#include "measure/count_search.hpp"
#include "sim/pacer.hpp"
#include "ui/core/player_controls.hpp"
#include "ui/player/draft.hpp"

namespace spindrift::ui {

/// Plays a scene on one device. It is in exactly one state, which says what each frame does.
class Playback {
 public:
  Playback(std::shared_ptr<Device> device, const Scene& scene, const View& view,
           Draft::Limits draftLimits = {});

  /// Takes in the requests. One that fails stays pending until dropRequests().
  void follow(const PlayerControls& controls);
  void dropRequests() { pending_ = {}; }
  /// Makes the next picture, if one is due.
  void advance(const PlayerControls& controls, Status& status);
  void describe(const PlayerControls& controls, Status& status) const;

  [[nodiscard]] Picture& picture(PictureKind kind) const;
  /// `spareBytes` is the memory of another backend that could take over.
  [[nodiscard]] std::int64_t mostParticles(std::uint64_t spareBytes) const;
  [[nodiscard]] std::optional<double> depthAt(glm::dvec2 pixel) const;

  /// After a frame that was interrupted, replays to where it was.
  void replay();
  /// After a frame that failed, does nothing until the next request.
  void halt();
  /// Carries the particles over. The picture stays until the next is due.
  void setDevice(std::shared_ptr<Device> device);
  /// Controls that bring a new Playback to where this one is, or is going.
  [[nodiscard]] PlayerControls handOver(PlayerControls controls) const;

 private:
  struct Playing {};
  /// The live particles are replayed up to a tick, and then play on.
  struct Seeking {
    std::int64_t tick;
  };
  /// A still is made of a tick. The live particles show what lies around its frame.
  struct Paused {
    /// Why the live particles have yet to be replayed. Play waits for a seek, but not for an edit.
    enum class Lag { none, edit, seek };

    std::int64_t tick;
    Lag lag = Lag::none;
    std::unique_ptr<Still> still{};
    std::unique_ptr<Draft> draft{};
    bool wantsDraft = false;
    bool showsDraft = false;  ///< The picture in the still's place is the draft's.
  };
  /// Paused on the live picture. Edits in play have changed that, so no replay would give it again.
  struct Frozen {};
  struct Searching {
    CountFinder finder;
  };
  struct Halted {};

  /// Requests wait here until their shaders are built, in any state.
  struct Pending {
    Requests requests;
    std::optional<View> view;
  };

  template <class State>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<State>(state_);
  }
  void pause();
  void resume(const PlayerControls& controls);
  void seekTo(std::int64_t target, Paused::Lag lag);
  void askForDraft();
  void endSearch();
  void dropStill();

  bool adoptChanges();
  void adoptScene(Scene scene);
  void adoptRequests();
  void warmUp();

  void play(const PlayerControls& controls, double elapsed, Status& status);
  void showPaused(Paused& paused, const PlayerControls& controls, Status& status);
  void showFrozen(Status& status);
  bool showDraft(Paused& paused, const Still::Subject& subject, Status& status);
  void announceStill(const View& view, Status& status);
  void search(CountFinder& finder, Status& status);
  std::optional<double> replayLive(const PlayerControls& controls, Status& status);
  void drawLive(Pacer::Step step, Status& status);
  void announceLive(Status& status);

  [[nodiscard]] Simulation& live() const { return live_->simulation; }
  [[nodiscard]] Still* still() const;
  [[nodiscard]] Still::Subject subjectOf(const PlayerControls& controls) const;
  [[nodiscard]] bool liveLags() const;
  [[nodiscard]] bool surroundLags() const;
  [[nodiscard]] PlaybackState stateFor(const PlayerControls& controls) const;
  [[nodiscard]] double inStepWithSong(const PlayerControls& controls, double elapsed) const;
  [[nodiscard]] bool mayInterpolate() const;
  [[nodiscard]] std::int64_t tick() const;
  [[nodiscard]] double seconds() const;

  std::shared_ptr<Device> device_;
  Draft::Limits draftLimits_;
  std::shared_ptr<const Scene> scene_;
  View view_;
  std::unique_ptr<Renderer> live_;
  std::variant<Playing, Seeking, Paused, Frozen, Searching, Halted> state_;
  Pending pending_;
  /// The plans whose shaders are still being built, for a scene that had to start without them.
  std::optional<std::vector<LayerPlan>> unbuilt_;

  /// How the live particles came to be where they are.
  struct Origin {
    /// By a replay alone, with this pointer recording, so that a seek may go on from them.
    std::optional<std::shared_ptr<const PointerRecording>> replayedWith;
    /// The scene before the first edit that changed their course, and the tick of the last such.
    std::shared_ptr<const Scene> beforeEdits;
    std::int64_t editedAt = 0;
  } origin_;
  enum class Shown { nothing, stale, current } shown_ = Shown::nothing;
  bool stillShown_ = false;

  Pacer pacer_;
  Stopwatch clock_;
  double drawSeconds_ = 0;
};

}  // namespace spindrift::ui
