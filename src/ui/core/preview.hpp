#pragma once

#include <atomic>
#include <functional>

#include "export/tiled_renderer.hpp"

// Small, quick pictures of scenes, for thumbnails and for the Export dialog.
namespace spindrift::ui {

struct Preview {
  Scene scene;
  View view;
  double seconds = 0;
  std::optional<Pointer> pointer{};
  std::shared_ptr<const PointerRecording> recording{};
  PrintOptions print{};
  bool operator==(const Preview&) const = default;
};

/// The largest size of this shape that fits in `room`.
Size fitted(glm::dvec2 shape, Size room);

/// With straight alpha. It throws Interrupted soon after `stop` is set.
Image render(const Preview& preview, const std::atomic<bool>& stop);

}  // namespace spindrift::ui
