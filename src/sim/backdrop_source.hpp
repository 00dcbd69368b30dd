#pragma once

#include "scene/scene.hpp"
#include "sim/frames.hpp"
#include "video/frame_reader.hpp"

namespace spindrift {

/// How far a frame may stray from the one that an export gives, to be on time.
enum class Fidelity {
  exact,
  live,   ///< It has no motion blur, and shows the newest frame of a video that has been decoded.
  draft,  ///< The same, but it decodes nothing.
};

struct FrameClock {
  FrameRate rate;
  Fidelity fidelity = Fidelity::exact;
};

/// The frames of a video backdrop.
class BackdropSource {
 public:
  struct Frame {
    std::shared_ptr<const Footage> video;
    Size size;
    std::shared_ptr<const Texels> texels;
  };

  /// Both then fall back on the last frame that either has shown.
  void shareWith(const BackdropSource& lender) { last_ = lender.last_; }

  /// Unless the clock is exact, the frame may be an earlier one, and of another size.
  Frame frameAt(const Scene& scene, Size size, double seconds, FrameClock clock);
  bool await(const Scene& scene, Size size, double seconds, FrameClock clock, double patience);
  void close();

 private:
  FrameReader& readerFor(const Scene& scene, Size size, FrameClock clock);

  std::unique_ptr<FrameReader> reader_;
  std::shared_ptr<Frame> last_ = std::make_shared<Frame>();
};

}  // namespace spindrift
