#pragma once

#include <future>

#include "base/stopwatch.hpp"
#include "gpu/gpu_backend.hpp"
#include "sim/pacer.hpp"
#include "sim/timing.hpp"
#include "ui/screen.hpp"
#include "ui/window_options.hpp"

namespace spindrift::ui {

/// What the user wants of the next frame.
struct Controls {
  View view;
  std::optional<Pointer> pointer;
  bool paused = false;
  bool onGpu = false;

  // Each of these is a request, made once.
  std::optional<Scene> scene;
  bool step = false;
  std::optional<double> seekTo;        ///< Seconds. It replays, so 0 is a restart.
  std::optional<double> findCountFor;  ///< Frames a second.
};

/// What became of the last frame.
struct Status {
  double seconds = 0;
  Moment moment;
  Pointer pointer;
  double speed = 1;
  std::optional<double> progress;  ///< Of a seek.
  std::optional<std::int64_t> tryingCount;
  StageTimes stages{};
  std::int64_t ticks = 0;
  std::uint64_t memory = 0;
  std::int64_t mostParticles = maxCount;
  std::string device;

  // Each of these is news, given once.
  bool newPicture = false;
  std::optional<std::int64_t> foundCount;
  std::string error;
};

/// Plays a scene in real time for the window. The cpu backend works on another thread, so that the
/// panel keeps answering however slow a frame is.
class Player {
 public:
  Player(gl::Driver driver, CpuOptions cpu, bool onGpu, const Scene& scene, View view);

  /// Starts on the next frame, unless one is under way, and clears the requests that it takes.
  void begin(Controls& controls);
  /// Waits up to `seconds` for the frame under way. If it is done, the picture is ready to show.
  std::optional<Status> collect(double seconds);

  [[nodiscard]] bool busy() const { return job_.valid(); }
  [[nodiscard]] const Texture& picture() const { return picture_; }
  /// What is on the screen. Call it only while not busy.
  [[nodiscard]] Image screenshot();
  /// Another backend of the kind in use.
  [[nodiscard]] std::unique_ptr<Backend> makeBackend(bool onGpu) const;

 private:
  struct Search {
    CountSearch counts;
    Scene scene;
    FrameTimes times;
  };

  void switchBackend(bool onGpu);
  Status run(Controls controls);
  void apply(Controls& controls);
  void play(const Controls& controls, double elapsed, Status& status);
  void seekOn(bool paused, Status& status);
  void runOn(Pacer::Step step, Status& status);
  void finishPicture(Status& status);
  bool approach(std::int64_t tick, Simulation::Want want);
  void search(Status& status);
  void describe(Status& status);

  gl::Driver driver_;
  CpuOptions cpu_;
  bool onGpu_;
  std::unique_ptr<Backend> backend_;
  Simulation simulation_;
  Texture picture_;
  Pacer pacer_;
  Stopwatch clock_;
  double drawSeconds_ = 0;
  Stopwatch sinceMemoryCheck_;
  Status last_;
  std::optional<std::int64_t> target_;
  std::int64_t seekLength_ = 0;
  std::optional<Search> search_;
  bool stale_ = true;  ///< The picture no longer shows the scene.
  std::string switchError_;
  std::future<Status> job_;
};

}  // namespace spindrift::ui
