#pragma once

#include "base/stopwatch.hpp"
#include "measure/count_search.hpp"
#include "sim/pacer.hpp"
#include "ui/playback/controls.hpp"

namespace spindrift::ui {

/// Plays a scene in real time on one backend: each frame follows the clock, a seek or a search.
class Playback {
 public:
  Playback(Backend& backend, const Scene& scene, View view);

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }

  /// Takes in the requests. One that fails stays waiting until dropRequests().
  void follow(const Controls& controls);
  void dropRequests() { waiting_ = {}; }
  /// Makes the next picture, if one is due.
  void advance(const Controls& controls, Status& status);
  void describe(Status& status) const;

  /// After a frame that did not finish, gives up any search. It replays if it `resumes`, and else
  /// stands.
  void recover(bool resumes);
  /// Carries the particles over. The picture stands until the next is due.
  void setBackend(Backend& backend);
  /// Requests that bring a new Playback to where this one is, or is going.
  [[nodiscard]] Controls handOver() const;

 private:
  /// A change waits here until its shaders are built, and the scene as it was plays on meanwhile.
  struct Change {
    std::optional<Scene> scene;
    std::optional<View> view;
    std::optional<double> seekTo;
    std::optional<double> findCountFor;
  };

  void adoptOnceReady();
  void seekOn(Status& status);
  void runOn(Pacer::Step step, Status& status);
  void searchOn(Status& status);
  void endSearch();
  void finishPicture(Status& status);
  [[nodiscard]] bool mayGlide() const;
  [[nodiscard]] double seconds() const;

  Simulation simulation_;
  Change waiting_;
  /// The plans whose shaders are still being built, for a scene that had to start without them.
  std::optional<std::vector<LayerPlan>> unbuilt_;
  enum class Shown { nothing, older, current } shown_ = Shown::nothing;

  Pacer pacer_;
  Stopwatch clock_;
  double drawSeconds_ = 0;
  std::optional<std::int64_t> target_;
  std::int64_t seekLength_ = 0;
  std::optional<CountFinder> search_;
};

}  // namespace spindrift::ui
