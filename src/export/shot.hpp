#pragma once

#include <optional>
#include <string>

#include "scene/scene.hpp"
#include "sim/frames.hpp"

namespace spindrift {

struct FrameSpan {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

/// Which frames the user asked for.
struct ShotRequest {
  std::optional<FrameRate> rate{};
  std::optional<double> at{};
  std::optional<double> duration{};
  std::optional<FrameSpan> frames{};
};

/// A run of numbered frames.
struct Shot {
  FrameRate rate;   ///< As a player shows them.
  FrameRate clock;  ///< As they sample the scene. It differs, slightly, only to close a loop.
  std::int64_t first = 0;
  std::int64_t count = 1;
  std::string notice;
};

/// Fills in what the request leaves open: a still shows the poster time, and a moving picture runs
/// for the scene's duration or loop. The scene's loop is snapped to whole ticks and frames.
Shot planShot(Scene& scene, const ShotRequest& request, bool moving);

}  // namespace spindrift
