#pragma once

#include <future>

#include "base/stopwatch.hpp"
#include "cpu/cpu_backend.hpp"
#include "gpu/gpu_backend.hpp"
#include "sim/pacer.hpp"
#include "sim/timing.hpp"
#include "ui/controls.hpp"
#include "ui/texture.hpp"

namespace spindrift::ui {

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
  [[nodiscard]] bool mayGlide() const;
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
  std::string device_;
  std::int64_t mostParticles_ = 0;
  std::optional<std::int64_t> target_;
  std::int64_t seekLength_ = 0;
  std::optional<Search> search_;
  bool stale_ = true;  ///< The picture no longer shows the scene.
  std::string switchError_;
  std::future<Status> job_;
};

}  // namespace spindrift::ui
