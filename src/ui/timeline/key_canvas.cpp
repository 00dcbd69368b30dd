#include "ui/timeline/key_canvas.hpp"

#include "ui/widgets/boxes.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

constexpr float dragThreshold = 3;

bool extendsSelection() { return ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl; }

void pickAlone(KeyEditor& keys, const Channel& channel, std::size_t key) {
  keys.pickNone();
  keys.pick(channel, {key});
}

void pickWithin(KeyEditor& keys, std::span<const Lane> lanes, const Box& area) {
  if (!extendsSelection()) {
    keys.pickNone();
  }
  for (const Lane& lane : lanes) {
    keys.pick(lane.channel(), lane.keysIn(area));
  }
}

void keyMenu(Workspace& workspace) {
  KeyEditor& keys = workspace.document().keys;
  const bool any = keys.pickCount() > 0;
  const Channel* active = keys.active();
  const bool keyed = active != nullptr && !active->track->keys.empty();
  commandItem(workspace, commandNamed("add-key"));
  menu("Ease", any, [&] {
    Ease ease{};
    for (int i = 0; const std::string_view name : choiceOf(ease).names()) {
      if (menuItem(std::string(name).c_str())) {
        keys.setEase(static_cast<Ease>(i));
        workspace.window.showsCurves |= static_cast<Ease>(i) == Ease::bezier;
      }
      ++i;
    }
  });
  if (menuItem("Repeat this row", keyed && active->track->repeat, keyed)) {
    active->track->repeat = !active->track->repeat;
    active->changed();
  }
  if (menuItem("Thin out", false, keyed)) {
    keys.thinOut();
  }
  ImGui::Separator();
  for (const char* id : {"select-keys", "copy", "paste", "delete"}) {
    commandItem(workspace, commandNamed(id));
  }
}

}  // namespace

std::optional<ValueRange> KeyCanvas::heldValues() const {
  return gesture_ == Gesture::ease || (gesture_ == Gesture::keys && component_)
             ? std::optional(values_.range)
             : std::nullopt;
}

void KeyCanvas::press(const Lane* lane, const TimeAxis& time, KeyEditor& keys) {
  from_ = ImGui::GetMousePos();
  gesture_ = Gesture::box;
  soleOnRelease_.reset();
  if (lane == nullptr) {
    return;
  }
  const Channel& channel = lane->channel();
  const std::optional<KeyHit> hit = lane->keyAt(from_);
  keys.activate(channel);
  if (const auto handle = lane->easeHandleAt(from_, keys.picksOf(channel)); handle && !hit) {
    gesture_ = Gesture::ease;
    handle_ = *handle;
    values_ = lane->values();
  } else if (!hit && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    KeyCursor there = keys.cursor();
    there.moment.seconds = there.snapped(time.timeAt(from_.x));
    keys.add(channel, there);
    gesture_ = Gesture::none;
  } else if (hit && extendsSelection() && keys.isPicked(channel, hit->key)) {
    keys.unpick(channel, hit->key);
    gesture_ = Gesture::none;
  } else if (hit) {
    if (extendsSelection()) {
      keys.pick(channel, {hit->key});
    } else if (keys.isPicked(channel, hit->key)) {
      soleOnRelease_ = hit->key;
    } else {
      pickAlone(keys, channel, hit->key);
    }
    gesture_ = Gesture::keys;
    values_ = lane->values();
    component_ = lane->showsCurves() ? std::optional(hit->component) : std::nullopt;
    keys.beginDrag();
  }
}

void KeyCanvas::dragEase(std::span<const Lane> lanes) const {
  if (lanes.size() == 1 && lanes.front().showsCurves() && ImGui::IsMousePosValid()) {
    if (const auto shares = lanes.front().sharesAt(ImGui::GetMousePos(), handle_)) {
      KeyEditor::setEaseHandle(lanes.front().channel(), handle_.key, handle_.component,
                               handle_.arriving, *shares);
    }
  }
}

void KeyCanvas::dragKeys(const TimeAxis& time, KeyEditor& keys) const {
  ImVec2 moved(ImGui::GetMousePos().x - from_.x, ImGui::GetMousePos().y - from_.y);
  if (component_ && ImGui::GetIO().KeyShift) {
    (std::abs(moved.x) > std::abs(moved.y) ? moved.y : moved.x) = 0;
  }
  Value by{};
  if (component_) {
    by[*component_] = roundedForDrag(-moved.y * values_.perUnit(), values_.perUnit());
  }
  keys.drag(moved.x * time.perUnit(), by);
}

void KeyCanvas::update(const TimeAxis& time, std::span<const Lane> lanes, Workspace& workspace,
                       bool mouseIsFree) {
  KeyEditor& keys = workspace.document().keys;
  const ImVec2 mouse = ImGui::GetMousePos();
  const auto found =
      std::ranges::find_if(lanes, [&](const Lane& lane) { return lane.box().contains(mouse); });
  const Lane* under = found == lanes.end() ? nullptr : &*found;
  const bool opensMenu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  const bool pressed = mouseIsFree && ImGui::IsItemClicked(ImGuiMouseButton_Left);
  if (pressed || opensMenu) {
    workspace.document().selection.focus = Focus::keys;
  }
  if (pressed) {
    press(under, time, keys);
  } else if (opensMenu && under != nullptr) {
    keys.activate(under->channel());
    if (const auto hit = under->keyAt(mouse); hit && !keys.isPicked(under->channel(), hit->key)) {
      pickAlone(keys, under->channel(), hit->key);
    }
  }

  const Box area = Box::between(from_, mouse);
  if (gesture_ == Gesture::keys && ImGui::IsMouseDragging(ImGuiMouseButton_Left, dragThreshold)) {
    soleOnRelease_.reset();
    dragKeys(time, keys);
  }
  if (gesture_ == Gesture::ease && ImGui::IsMouseDragging(ImGuiMouseButton_Left, dragThreshold)) {
    dragEase(lanes);
  }
  if (gesture_ != Gesture::none && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    if (gesture_ == Gesture::box) {
      pickWithin(keys, lanes, area);
    }
    if (const Channel* active = keys.active();
        soleOnRelease_ && active != nullptr && keys.isPicked(*active, *soleOnRelease_)) {
      pickAlone(keys, *active, *soleOnRelease_);
    }
    gesture_ = Gesture::none;
  }
  popup("menu", opensMenu, [&] { keyMenu(workspace); });

  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Lane& lane : lanes) {
    lane.draw(keys.picksOf(lane.channel()), keys.cursor().moment);
  }
  if (gesture_ == Gesture::box) {
    list.AddRectFilled(area.low, area.high, withAlpha(theme::accent, 40));
  }
}

}  // namespace spindrift::ui
