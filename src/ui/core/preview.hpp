#pragma once

#include <atomic>
#include <functional>

#include "export/cue_loader.hpp"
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
  int cells =
      0;  ///< With any, it is a sprite sheet that starts at `seconds` and lasts for `duration`.
  double duration = 0;
  bool operator==(const Preview&) const = default;
};

/// The largest size of this shape that fits in `room`.
Size fitted(glm::dvec2 shape, Size room);

/// With straight alpha. It throws Interrupted soon after `stop` is set.
Image render(const Preview& preview, const std::atomic<bool>& stop, const CueOpener& openCue);
/// The same for the cells of a sheet, as its export times them.
std::vector<Image> renderCells(const Preview& preview, const std::atomic<bool>& stop);

}  // namespace spindrift::ui
