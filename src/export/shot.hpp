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

/// A range of consecutive frames.
struct Shot {
  FrameRate rate;   ///< The playback rate.
  FrameRate clock;  ///< The rate at which frames sample the scene. A loop may adjust it slightly.
  std::int64_t first = 0;
  std::int64_t count = 1;
  std::string notice;
  std::int64_t firstTick = 0;  ///< That of frame 0. Only a sheet counts from a later one.
};

/// That of a video backdrop, or else the tick rate.
FrameRate usualRateOf(const Scene& scene);

/// Applies the defaults: a still shows the poster time, and a video lasts for lengthOf(scene). This
/// also snaps the scene's loop to a whole number of ticks and frames.
Shot planShot(Scene& scene, const ShotRequest& request, bool moving);

}  // namespace spindrift
