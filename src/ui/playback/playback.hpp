#pragma once

#include "measure/count_search.hpp"
#include "sim/pacer.hpp"
#include "ui/playback/controls.hpp"
#include "ui/playback/still.hpp"

namespace spindrift::ui {

/// Plays a scene on one device: each frame follows the clock, a seek, a search or a pause.
class Playback {
 public:
  Playback(std::shared_ptr<Device> device, const Scene& scene, const View& view);

  /// Takes in the requests. One that fails stays waiting until dropRequests().
  void follow(const Controls& controls);
  void dropRequests();
  /// Makes the next picture, if one is due.
  void advance(const Controls& controls, Status& status);
  void describe(const Controls& controls, Status& status) const;
  [[nodiscard]] Picture& picture(PictureKind kind) const;
  [[nodiscard]] std::int64_t mostParticles() const;

  /// After a frame that did not finish, gives up any search. It replays if it `resumes`, and else
  /// stands until the next request.
  void recover(bool resumes);
  /// Carries the particles over. The picture stands until the next is due.
  void setDevice(std::shared_ptr<Device> device);
  /// Controls that bring a new Playback to where this one is, or is going.
  [[nodiscard]] Controls handOver(Controls controls) const;

 private:
  void adoptOnceReady(bool paused);
  void adoptScene(Scene scene, bool paused);
  void dropStill();

  void showPaused(const Controls& controls, Status& status);
  void resume(const Controls& controls);
  void play(const Controls& controls, double elapsed, Status& status);
  std::optional<double> seekOn(const Controls& controls, Status& status);
  [[nodiscard]] double inStepWithSong(const Controls& controls, double elapsed) const;
  void runOn(Pacer::Step step, Status& status);
  void searchOn(Status& status);
  void endSearch();
  void announceLive(Status& status);

  [[nodiscard]] Simulation& live() const { return live_->simulation; }
  [[nodiscard]] Still::Subject subjectOf(const Controls& controls) const;
  [[nodiscard]] bool owesSurround() const;
  [[nodiscard]] bool mayInterpolate() const;
  [[nodiscard]] std::int64_t tick() const;
  [[nodiscard]] double seconds() const;

  std::shared_ptr<Device> device_;
  std::shared_ptr<const Scene> scene_;
  View view_;
  std::unique_ptr<Run> live_;
  std::optional<Still> still_;

  /// A change waits here until its shaders are built, and the scene as it was plays on meanwhile.
  Requests waiting_;
  std::optional<View> waitingView_;
  /// The plans whose shaders are still being built, for a scene that had to start without them.
  std::optional<std::vector<LayerPlan>> unbuilt_;
  enum class Shown { nothing, older, current } shown_ = Shown::nothing;
  bool stillShown_ = false;
  bool halted_ = false;

  Pacer pacer_;
  Stopwatch clock_;
  double drawSeconds_ = 0;
  std::optional<std::int64_t> target_;  ///< Where the live particles have yet to be brought.
  bool onlyEdited_ = false;             ///< No seek has set that, but only an edit while paused.
  /// Whether they come from a replay alone, with this performance, so that a seek may go on from
  /// them.
  bool replayed_ = false;
  std::shared_ptr<const PointerRecording> performance_;
  std::optional<CountFinder> search_;
};

}  // namespace spindrift::ui
