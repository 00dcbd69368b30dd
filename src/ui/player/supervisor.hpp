#pragma once

#include "ui/player/hardware.hpp"
#include "ui/player/playback.hpp"

namespace spindrift::ui {

/// Keeps a Playback on a backend that works: it switches on request, falls back under `auto`, and
/// reports failures in the Status. It lives on the engine's thread.
class Supervisor {
 public:
  /// The gpu backend builds its shaders on `compiler`, which must be set before it is asked for.
  Supervisor(const Hardware& hardware, const std::unique_ptr<gl::SharedContext>& compiler,
             const std::atomic<bool>& stop, const Scene& scene, View view);

  /// Throws only gl::ContextLost, after which the window needs a new player.
  Status frame(const PlayerControls& controls);

  [[nodiscard]] Picture& picture(PictureKind kind) const { return playback_->picture(kind); }

 private:
  [[nodiscard]] std::shared_ptr<Device> makeDevice(bool onGpu) const;
  void startOn(bool onGpu, const Scene& scene, View view);
  void switchTo(bool onGpu);
  /// Runs `work`. If the card fails under `auto`, it moves to the CPU and runs `work` again there.
  void withFallback(const PlayerControls& controls, const std::function<void()>& work);
  void describe(const PlayerControls& controls, Status& status);

  const Hardware& hardware_;
  const std::unique_ptr<gl::SharedContext>& compiler_;
  const std::atomic<bool>& stop_;
  bool onGpu_ = false;
  std::shared_ptr<Device> device_;
  std::unique_ptr<Playback> playback_;
  std::string warning_;

  // Asking the system takes a moment, so these are refreshed only now and then.
  Stopwatch sinceAsked_;
  std::string deviceName_;
  std::int64_t mostParticles_ = 0;
};

}  // namespace spindrift::ui
