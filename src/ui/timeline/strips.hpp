#pragma once

#include <algorithm>

#include "ui/core/workspace.hpp"
#include "ui/widgets/widgets.hpp"

// The horizontal strips of the timeline, above and below its rows of keys.
namespace spindrift::ui {

/// Maps seconds to x in window coordinates.
struct TimeAxis {
  TimeSpan shown{0, 1};
  float left = 0;
  float right = 1;

  [[nodiscard]] double perUnit() const { return shown.length() / std::max(right - left, 1.0F); }
  /// Times far outside `shown` are clamped, so that their coordinates are safe to draw.
  [[nodiscard]] float xOf(double seconds) const {
    return left + static_cast<float>(std::clamp((seconds - shown.from) / perUnit(), -1e4, 1e5));
  }
  [[nodiscard]] double timeAt(float x) const { return shown.from + (x - left) * perUnit(); }
};

// These two bars leave out controls that do not fit. `scene` is the document's working copy.
void transportBar(Workspace& workspace, Scene& scene);
/// Edits the selected keys, or else the time of the selected layer.
void keyBar(Workspace& workspace);

/// Draws the time scale, on which the mouse scrubs the playhead and drags the work area.
void ruler(const Box& box, const TimeAxis& axis, const Scene& scene, Transport& transport);
/// Draws the background of the keys: the scene's duration, and a line at each mark of the ruler.
void drawTimeGrid(const Box& box, const TimeAxis& axis, const Scene& scene);
/// Draws to the background list, so that the timeline's cached drawing stays valid during play.
void drawPlayhead(const Box& ruler, float bottom, const TimeAxis& axis, double seconds);

/// Draws the song, which `audio` must have, with a line at each beat and a stronger one at each
/// bar.
void drawWaveform(const Box& box, const TimeAxis& axis, const Audio& audio);

}  // namespace spindrift::ui
