#pragma once

#include <cmath>

#include "image/image.hpp"
#include "video/decoding.hpp"

namespace spindrift {

/// Gives any frame of a video. A thread decodes a few frames ahead, so memory stays flat. After the
/// video's end, its last frame stays.
class FrameReader {
 public:
  using Frame = std::shared_ptr<const Texels>;
  enum class Alpha { straight, premultiplied };

  FrameReader(Resampling resampling, Alpha alpha);
  ~FrameReader();

  [[nodiscard]] const Resampling& resampling() const { return resampling_; }

  /// Returns null if the frame is not decoded within `patience` seconds. Throws an InputError if
  /// the video is damaged there.
  Frame frameAt(std::int64_t index, double patience = HUGE_VAL);
  /// Never waits. While decoding lags, this gives an earlier frame, or null.
  Frame frameUpTo(std::int64_t index);

 private:
  class Decoding;

  std::int64_t headFor(std::int64_t index, bool mayLag);

  Resampling resampling_;
  Alpha alpha_;
  std::unique_ptr<Decoding> decoding_;
};

/// The video's first frame, in a small size.
Image thumbnailOf(const std::shared_ptr<const Footage>& footage);

}  // namespace spindrift
