#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "video/footage.hpp"

namespace spindrift {

/// A video at a steady rate and a chosen size. Frame k is the picture that shows at start + k /
/// rate.
struct Resampling {
  std::shared_ptr<const Footage> footage;
  Size size;
  std::int64_t frames = 1;  ///< The rate is this many frames in `seconds`.
  std::int64_t seconds = 1;
  double start = 0;
  bool quick = false;  ///< Allows errors of a few levels in colour, for speed.

  [[nodiscard]] double rate() const {
    return static_cast<double>(frames) / static_cast<double>(seconds);
  }
  /// The frame that shows this long after `start`.
  [[nodiscard]] std::int64_t frameAt(double time) const {
    return static_cast<std::int64_t>(std::max(time, 0.0) * rate() + 1e-4);
  }
  bool operator==(const Resampling&) const = default;
};

/// The ffmpeg command that writes the frames from `first` on, as sRGB with straight alpha.
std::vector<std::string> decodingCommand(const Resampling& resampling, std::int64_t first);

}  // namespace spindrift
