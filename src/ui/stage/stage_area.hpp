#pragma once

#include "ui/document/session.hpp"
#include "ui/stage/framing.hpp"
#include "ui/stage/handles.hpp"

namespace spindrift::ui {

/// The picture in the window's top left corner, and what the mouse does on it.
class StageArea {
 public:
  explicit StageArea(Session& session) : session_(session) {}

  /// Only a `framed` stage zooms and has handles. `scene` is the draft of the session's.
  void update(const Box& box, float pixelDensity, bool framed, Scene& scene);
  /// Says how far it is zoomed, if it is.
  void showZoom();
  void fit() { framing_ = {}; }

  [[nodiscard]] bool dragging() const { return handles_.dragging(); }
  [[nodiscard]] PixelRect placeOf(const View& made) const {
    return layout_.placeOf(made, session_.controls.view);
  }

 private:
  void zoomAndPan();
  void drawFrame(const PixelRect& frame) const;
  void updateHandles(Scene& scene, const StageMap& map, bool mouseIsFree);
  void followMouse(const Scene& scene, const StageMap& map, bool hovered);

  Session& session_;
  std::uint64_t opening_ = 0;
  Box box_;
  StageLayout layout_;
  Framing framing_;
  Handles handles_;
  Stopwatch sinceMouseMoved_;
};

}  // namespace spindrift::ui
