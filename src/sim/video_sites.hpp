#pragma once

#include "sim/sites.hpp"
#include "video/frame_reader.hpp"

namespace spindrift {

/// The sites of an emitter whose image is a video, frame by frame.
class VideoSites {
 public:
  static constexpr std::size_t mostSites = 1 << 17;

  explicit VideoSites(const Emitter& emitter);

  /// Waits for the frame that shows at this time of the video.
  std::shared_ptr<const Sites> at(double seconds);

 private:
  [[nodiscard]] Image imageAt(std::int64_t index);

  FrameReader reader_;
  Density density_;
  KeyColor keyOut_;
  ImageColors colors_;
  std::int64_t index_ = -2;  ///< Of the frame that `image_` and `sites_` come from.
  Image image_;
  std::shared_ptr<const Sites> sites_;
};

/// The time in an emitter's video at this time of the scene. A backdrop's own video keeps in step.
double videoTimeOf(const Scene& scene, const Emitter& emitter, double seconds);

}  // namespace spindrift
