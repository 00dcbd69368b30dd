#pragma once

#include <atomic>
#include <functional>
#include <future>

#include "export/tiled_renderer.hpp"

// Small, quick likenesses of scenes, for thumbnails and previews.
namespace spindrift::ui {

struct Sketch {
  Scene scene;
  View view;
  double seconds = 0;
  std::optional<Pointer> pointer{};
  std::shared_ptr<const PointerRecording> performance{};
  PrintOptions print{};
  bool operator==(const Sketch&) const = default;
};

/// The largest size of this shape that fits in `room`.
Size fitted(glm::dvec2 shape, Size room);

/// With straight alpha. It throws Interrupted soon after `stop` is set.
Image render(const Sketch& sketch, const std::atomic<bool>& stop);

/// Makes one picture on another thread. Destroying it cancels.
class SketchJob {
 public:
  using Work = std::function<Image(const std::atomic<bool>& stop)>;

  explicit SketchJob(const Work& work);
  SketchJob(const SketchJob&) = delete;
  SketchJob& operator=(const SketchJob&) = delete;
  ~SketchJob() { stop_ = true; }

  /// The picture, once it is done; an empty one if it could not be made.
  std::optional<Image> take();

 private:
  std::atomic<bool> stop_ = false;
  std::future<Image> picture_;
};

}  // namespace spindrift::ui
