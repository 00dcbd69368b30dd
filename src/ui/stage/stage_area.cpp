#include "ui/stage/stage_area.hpp"

#include <fmt/format.h>

#include "ui/core/camera_moves.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

/// Once the mouse has rested this long in play, the handles hide and the pointer follows its path.
constexpr double restSeconds = 3;

}  // namespace

void StageArea::update(const Box& box, float pixelDensity, bool framed, Scene& scene) {
  const ImGuiIO& io = ImGui::GetIO();
  box_ = box;
  layout_ = {{box.width(), box.height()}, pixelDensity};
  const bool hovered = box.contains(io.MousePos) && !io.WantCaptureMouse;
  if (ImGui::IsAnyMouseDown() || io.MouseDelta.x != 0 || io.MouseDelta.y != 0 ||
      (ImGui::IsMousePosValid() && !ImGui::IsMousePosValid(&io.MousePosPrev))) {
    sinceMouseMoved_.lap();
  }
  if (framed && hovered) {
    zoomAndPan(!steersCamera(scene));
  }
  View& view = workspace_.controls.view;
  view.size = layout_.picture;
  view.frame.reset();
  if (framed) {
    view.frame =
        workspace_.document().framing.frameIn(view.size, scene.size, em(0.8F) * layout_.density);
  }
  const StageMap map{
      {scene, view, workspace_.cursor().moment}, layout_.density, {box.low.x, box.low.y}};

  const Id id("stage");
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect(box.low, box.high);
  if (framed) {
    drawFrame(*view.frame);
    updateHandles(scene, map, hovered);
    if (hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
        workspace_.document().transport.stopped()) {
      typeOverTitle(scene, map);
    }

  } else {
    handles_ = {};
  }
  list.PopClipRect();
  steerCamera(scene, map, hovered);
  workspace_.window.dragging = handles_.dragging() || holdsCamera_;
  followMouse(scene, map, hovered);
}

bool StageArea::steersCamera(const Scene& scene) const {
  return hasPerspective(scene.camera) && !ImGui::GetIO().KeyShift && !workspace_.document().take;
}

void StageArea::steerCamera(Scene& scene, const StageMap& map, bool mouseIsFree) {
  const ImGuiIO& io = ImGui::GetIO();
  const CameraMove move{workspace_.cursor(), workspace_.document().transport.stopped()};
  if (mouseIsFree && steersCamera(scene)) {
    move.moveCloser(scene, io.MouseWheel);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !handles_.holdsMouse()) {
      holdsCamera_ = true;
      orbited_ = false;
    }
  }
  if (holdsCamera_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3) &&
      ImGui::IsMousePosValid()) {
    const ImVec2 drag = std::exchange(orbited_, true)
                            ? io.MouseDelta
                            : ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
    move.orbit(scene, glm::dvec2(drag.x, drag.y) / double{box_.height()});
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    return;
  }
  const std::optional<KeyOwner> shape = std::exchange(pressedShape_, std::nullopt);
  if (!std::exchange(holdsCamera_, false) || orbited_) {
    return;
  }
  if (hasAperture(scene.camera)) {
    workspace_.controls.requests.depthAt = map.toPicture(io.MousePos);
    ++workspace_.controls.revision;
  } else if (shape) {
    select(*shape);
  }
}

void StageArea::zoomAndPan(bool zooms) {
  const ImGuiIO& io = ImGui::GetIO();
  const double density = layout_.density;
  if (zooms && io.MouseWheel != 0) {
    const ImVec2 center = box_.center();
    workspace_.document().framing.zoom(
        io.MouseWheel, glm::dvec2(io.MousePos.x - center.x, io.MousePos.y - center.y) * density);
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Middle) || ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
    workspace_.document().framing.pan(glm::dvec2(io.MouseDelta.x, io.MouseDelta.y) * density);
  }
}

void StageArea::drawFrame(const PixelRect& frame) const {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto inUnits = [&](glm::vec2 at) {
    return ImVec2(box_.low.x + at.x / layout_.density, box_.low.y + at.y / layout_.density);
  };
  const Box inside{inUnits(frame.corner), inUnits(frame.end())};
  const auto surround = [&](const Box& outside, ImU32 color) {
    list.AddRectFilled(outside.low, {outside.high.x, inside.low.y}, color);
    list.AddRectFilled({outside.low.x, inside.high.y}, outside.high, color);
    list.AddRectFilled({outside.low.x, inside.low.y}, {inside.low.x, inside.high.y}, color);
    list.AddRectFilled({inside.high.x, inside.low.y}, {outside.high.x, inside.high.y}, color);
  };
  surround(box_, IM_COL32(14, 15, 20, 190));
  surround(inside.grown(1), theme::faint);
  named("frame", inside.low, inside.high);
}

Gizmos StageArea::gizmosIn(Scene& scene, const StageMap& map) const {
  const KeyCursor cursor = workspace_.cursor();
  return gizmosOf(
      scene, workspace_.document().selection,
      {cursor, workspace_.controls.fixedPointer.value_or(scriptedPointer(scene, cursor.moment)),
       em(1) * map.density / map.projection.scale, ImGui::GetIO().KeyShift});
}

void StageArea::updateHandles(Scene& scene, const StageMap& map, bool mouseIsFree) {
  Document& document = workspace_.document();
  const bool visible = sinceMouseMoved_.seconds() < restSeconds || document.transport.stopped() ||
                       handles_.holdsMouse();
  if (!visible || !workspace_.settings.handles || document.take) {
    handles_ = {};
    return;
  }
  Gizmos gizmos = gizmosIn(scene, map);
  // The Play tab keeps the picture clear, apart from obstacles, which are there to be played with.
  if (workspace_.showsPlayTab()) {
    std::erase_if(gizmos, [](const Gizmo& gizmo) {
      return !gizmo.owner || !gizmo.owner->obstacle || !gizmo.otherLayer.empty();
    });
  }
  const auto [setsKey, clicked] =
      handles_.update(gizmos, map, mouseIsFree, document.transport.stopped());
  // Dragging a keyed handle pauses, because during play it would add a key at every frame.
  document.transport.paused |= setsKey;
  if (clicked && !workspace_.showsPlayTab()) {
    // A press in a shape may also start an orbit, or be a click to focus.
    if (steersCamera(scene) && !handles_.holdsMouse()) {
      pressedShape_ = clicked;
    } else {
      select(*clicked);
    }
  }
}

void StageArea::select(const KeyOwner& owner) {
  Selection& selection = workspace_.document().selection;
  selection.select(owner);
  selection.page = focusOf(owner) != Focus::layer ? selection.page : Page::emitter;
  workspace_.window.tab = Tab::layers;
}

/// This needs no handles in sight, because what is typed next would otherwise be shortcuts.
void StageArea::typeOverTitle(Scene& scene, const StageMap& map) {
  Document& document = workspace_.document();
  if (document.take) {
    return;
  }
  Gizmos titles = gizmosIn(scene, map);
  std::erase_if(titles, [&](const Gizmo& gizmo) {
    const KeyOwner owner = gizmo.owner.value_or(KeyOwner());
    return owner.overlay ? scene.overlays[*owner.overlay].artwork.image.image != nullptr
                         : !owner.layer || focusOf(owner) != Focus::layer ||
                               scene.layers[*owner.layer].emitter.shape != kernel::emitText;
  });
  if (const Gizmo* title = shapeAt(titles, map, ImGui::GetMousePos(), true)) {
    select(*title->owner);
    workspace_.window.search.clear();
    workspace_.window.wantsText = true;
  }
}

void StageArea::followMouse(const Scene& scene, const StageMap& map, bool hovered) {
  Document& document = workspace_.document();
  const PointerScript& script = scene.pointer;
  const bool resting =
      sinceMouseMoved_.seconds() > restSeconds && script.path.offset.animated() && !document.take;
  const bool onStage = hovered && !handles_.holdsMouse();
  workspace_.controls.mouse.reset();
  workspace_.window.ignoresMouse &= hovered && !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  if (hovered && !resting && !handles_.dragging() && !workspace_.window.ignoresMouse) {
    workspace_.controls.mouse = {
        map.toStage(ImGui::GetMousePos()),
        onStage && !holdsCamera_ && ImGui::IsMouseDown(ImGuiMouseButton_Left)};
  }
  if (onStage && script.clickPauses && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    document.transport.paused = !document.transport.paused;
  }
  if (onStage && script.hideCursor && !document.transport.stopped()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);
  }
}

void StageArea::showZoom() {
  if (workspace_.document().framing.fitted()) {
    return;
  }
  overlay("zoom", {box_.high.x - em(0.5F), box_.high.y - em(0.5F)}, {1, 1}, 0, [&] {
    label(fmt::format("{:.0f}%", workspace_.document().framing.magnification() * 100));
    ImGui::SameLine();
    if (button("Fit")) {
      workspace_.document().framing = {};
    }
    tooltip("Show the whole frame (Home). Drag with the right button to move it.");
  });
}

}  // namespace spindrift::ui
