#include "ui/stage/stage_area.hpp"

#include <algorithm>
#include <cmath>

#include "ui/shell/gui.hpp"

namespace spindrift::ui {

namespace {

/// After this long without moving, the mouse gives the pointer back to the scene's own path.
constexpr double restSeconds = 3;

}  // namespace

StageLayout::StageLayout(glm::vec2 units, float pixelDensity)
    : area{static_cast<int>(std::lround(units.x * pixelDensity)),
           static_cast<int>(std::lround(units.y * pixelDensity))} {
  const int shrink = std::max(1, divideUp(std::max(area.width, area.height), maxOutputSide));
  picture = {std::max(area.width / shrink, 1), std::max(area.height / shrink, 1)};
  density = pixelDensity / static_cast<float>(shrink);
}

void StageArea::layOut(glm::vec2 units) {
  layout_ = {units, window_.pixelDensity()};
  // A minimised window keeps its picture, and so its trails.
  if (window_.framebufferSize() != Size()) {
    session_.controls.view.size = layout_.picture;
  }
}

void StageArea::updateHandles(bool wanted) {
  const bool lively = sinceMouseMoved_.seconds() < restSeconds || handles_.holdsMouse();
  if (!wanted || !lively || !session_.settings.handles || session_.recording() ||
      session_.selectedLayer >= session_.scene().layers.size()) {
    handles_ = {};
    return;
  }
  // The panel has no backdrop to hide what reaches under it.
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect({0, 0}, {static_cast<float>(layout_.picture.width) / layout_.density,
                             static_cast<float>(layout_.picture.height) / layout_.density});
  Scene scene = session_.scene();
  handles_.update(scene, scene.layers[session_.selectedLayer],
                  {session_.status.moment, session_.status.pointer}, projection(), layout_.density,
                  !ImGui::GetIO().WantCaptureMouse);
  list.PopClipRect();
  session_.edit(std::move(scene));
}

Projection StageArea::projection() const {
  return {session_.scene(), session_.controls.view, session_.status.moment};
}

void StageArea::followMouse() {
  const ImGuiIO& io = ImGui::GetIO();
  const PointerScript& script = session_.scene().pointer;
  const bool down = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const glm::dvec2 mouse = window_.cursor();
  if (down || mouse != std::exchange(lastMouse_, mouse)) {
    sinceMouseMoved_.lap();
  }
  const bool onStage = window_.hovered() && !io.WantCaptureMouse && !handles_.holdsMouse();
  const bool resting = sinceMouseMoved_.seconds() > restSeconds && script.path.offset.animated() &&
                       !session_.recording();
  session_.controls.pointer = session_.heldPointer;
  if (window_.hovered() && !io.WantCaptureMouse && !resting && !session_.heldPointer) {
    session_.controls.pointer = {projection().toStage(mouse * static_cast<double>(layout_.density)),
                                 down && onStage};
  }
  if (onStage && script.clickPauses && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    session_.controls.paused = !session_.controls.paused;
  }
  if (session_.panelHidden || (onStage && script.hideCursor)) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);
  }
}

}  // namespace spindrift::ui
