#pragma once

#include <optional>
#include <string>

#include "sim/backend.hpp"

// What passes between the window and the player, once a frame.
namespace spindrift::ui {

/// What the user wants of the next frame.
struct Controls {
  View view;
  std::optional<Pointer> pointer;
  bool paused = false;

  // Each of these is a request, made once.
  std::optional<bool> onGpu;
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
  bool preparing = false;  ///< A change is waiting for its shaders.
  bool onGpu = false;
  PassTimes passes{};
  std::int64_t ticks = 0;
  std::uint64_t memory = 0;
  std::int64_t mostParticles = maxCount;
  std::string device;

  // Each of these is news, given once.
  bool newPicture = false;
  std::optional<std::int64_t> foundCount;
  std::string warning;
  std::string error;
  bool halted = false;  ///< The error came from playing, and would come again.
};

}  // namespace spindrift::ui
