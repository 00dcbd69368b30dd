#pragma once

#include "ui/core/workspace.hpp"
#include "ui/stage/handles.hpp"
#include "ui/widgets/drawing.hpp"

namespace spindrift::ui {

/// Lays out the picture in its part of the window, and handles the mouse over it.
class StageArea {
 public:
  explicit StageArea(Workspace& workspace) : workspace_(workspace) {}

  /// Only a `framed` stage zooms and has handles. `scene` is the document's working copy.
  void update(const Box& box, float pixelDensity, bool framed, Scene& scene);
  /// Shows the zoom level and a Fit button, unless the frame is already fitted.
  void showZoom();

  [[nodiscard]] PixelRect placeOf(const View& made) const {
    return layout_.placeOf(made, workspace_.controls.view);
  }

 private:
  void zoomAndPan(bool zooms);
  /// Whether the left button and the wheel work the camera, and not the pointer and the frame.
  [[nodiscard]] bool steersCamera(const Scene& scene) const;
  void steerCamera(Scene& scene, const StageMap& map, bool mouseIsFree);
  void drawFrame(const PixelRect& frame) const;
  [[nodiscard]] Gizmos gizmosIn(Scene& scene, const StageMap& map) const;
  void updateHandles(Scene& scene, const StageMap& map, bool mouseIsFree);
  void typeOverTitle(Scene& scene, const StageMap& map);
  void select(const KeyOwner& owner);
  void followMouse(const Scene& scene, const StageMap& map, bool hovered);

  Workspace& workspace_;
  Box box_;
  StageLayout layout_;
  Handles handles_;
  bool holdsCamera_ = false;  ///< The left button went down on the picture, and is still down.
  bool orbited_ = false;
  std::optional<KeyOwner> pressedShape_;
  Stopwatch sinceMouseMoved_;
};

}  // namespace spindrift::ui
