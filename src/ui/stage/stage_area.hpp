#pragma once

#include "ui/core/framing.hpp"
#include "ui/core/workspace.hpp"
#include "ui/stage/handles.hpp"

namespace spindrift::ui {

/// The picture in the window's top left corner, and what the mouse does on it.
class StageArea {
 public:
  explicit StageArea(Workspace& workspace) : workspace_(workspace) {}

  /// Only a `framed` stage zooms and has handles. `scene` is the working copy of the document's.
  void update(const Box& box, float pixelDensity, bool framed, Scene& scene);
  /// Says how far it is zoomed, if it is.
  void showZoom();

  [[nodiscard]] PixelRect placeOf(const View& made) const {
    return layout_.placeOf(made, workspace_.controls.view);
  }

 private:
  void zoomAndPan();
  void drawFrame(const PixelRect& frame) const;
  void updateHandles(Scene& scene, const StageMap& map, bool mouseIsFree);
  void followMouse(const Scene& scene, const StageMap& map, bool hovered);

  Workspace& workspace_;
  Box box_;
  StageLayout layout_;
  Handles handles_;
  Stopwatch sinceMouseMoved_;
};

}  // namespace spindrift::ui
