#include "ui/widgets/widgets.hpp"

#include <imgui_internal.h>

#include <cmath>

#include "base/text.hpp"
#include "ui/widgets/text_box.hpp"

namespace spindrift::ui {

namespace {

const std::string& searchBox() {
  static std::string typed;
  if (ImGui::IsWindowAppearing()) {
    typed.clear();
    focusNextBox();
  }
  ImGui::SetNextItemWidth(-1);
  textBox("##search", typed, {"Type to search"});
  return typed;
}

void fixedWindow(const char* name, ImGuiWindowFlags flags, const Body& body) {
  if (ImGui::Begin(name, nullptr,
                   flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
    withId(name, body);
  }
  ImGui::End();
}

/// Takes the place of ImGui's own text item, which could not show the text.
void shapedItem(std::string_view text, float wrapWidth, ImU32 color) {
  const ImGuiWindow& window = *ImGui::GetCurrentWindow();
  const ImVec2 at(window.DC.CursorPos.x, window.DC.CursorPos.y + window.DC.CurrLineTextBaseOffset);
  ShapedLabel& label = shaped(text, wrapWidth);
  label.draw(*window.DrawList, at, color);
  ImGui::Dummy({label.size().x, wrapWidth > 0 ? label.size().y : ImGui::GetFrameHeight()});
}

}  // namespace

void text(std::string_view text, ImU32 color) {
  if (needsShaping(text)) {
    const ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const float width =
        ImGui::CalcWrapWidthForPos(window.DC.CursorPos, std::max(window.DC.TextWrapPos, 0.0F));
    return shapedItem(text, width, color);
  }
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::PushTextWrapPos(std::max(ImGui::GetCurrentWindow()->DC.TextWrapPos, 0.0F));
  ImGui::TextUnformatted(std::string(text).c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void label(std::string_view text, ImU32 color) {
  ImGui::AlignTextToFramePadding();
  if (needsShaping(text)) {
    return shapedItem(text, 0, color);
  }
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(std::string(text).c_str());
  ImGui::PopStyleColor();
}

void heading(std::string_view title) {
  ImGui::Dummy({0, em(0.25F)});
  text(title, theme::accent);
}

void tooltip(std::string_view text) {
  if (!text.empty() && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(20));
    ui::text(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }
}

bool button(const char* name, float width) {
  const bool pressed = ImGui::Button(name, {width, 0});
  named(name);
  return pressed;
}

bool toggle(const char* name, bool on, std::string_view help, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? theme::chosen : ImGui::GetColorU32(ImGuiCol_FrameBg));
  const bool pressed = button(name, width);
  ImGui::PopStyleColor();
  tooltip(help);
  return pressed;
}

bool checkbox(const char* name, bool& on, const char* caption) {
  const bool changed = ImGui::Checkbox((std::string(caption) + "##" + name).c_str(), &on);
  named(name);
  return changed;
}

bool textButton(const char* name, std::string_view text, ImVec2 size) {
  const Id id(name);
  const bool pressed = ImGui::Button("##text", size);
  named();
  Box room = Box::ofItem();
  room.low.x += std::max((room.width() - widthOf(text)) / 2, em(0.3F));
  drawTextIn(room, text, theme::text);
  return pressed;
}

bool iconButton(const char* name, Icon icon, ImU32 color, float ems) {
  const Id id(name);
  const bool pressed = ImGui::Button("##icon", {em(ems), 0});
  named();
  drawIcon(*ImGui::GetWindowDrawList(), icon, Box::ofItem().center(), color);
  return pressed;
}

bool button(const char* name, Icon icon, float width) {
  const Id id(name);
  const bool pressed = ImGui::Button("##button", {width, em(1.7F)});
  named();
  Box room = Box::ofItem();
  room.low.x += std::max((room.width() - widthOf(name) - em(1.5F)) / 2, em(0.2F));
  drawIcon(*ImGui::GetWindowDrawList(), icon, {room.low.x + em(0.6F), room.center().y},
           ImGui::GetColorU32(ImGuiCol_Text));
  room.low.x += em(1.5F);
  drawTextIn(room, name, ImGui::GetColorU32(ImGuiCol_Text));
  return pressed;
}

bool slimButton(const char* name, Icon icon, std::string_view help, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  const bool pressed = iconButton(name, icon, color, 1);
  ImGui::PopStyleColor();
  tooltip(help);
  return pressed;
}

bool tile(const std::string& id, std::string_view text, const Texture& picture, float width,
          bool current) {
  const float height = std::floor(width * 9 / 16);
  ImGui::PushID(id.c_str());
  const bool clicked = ImGui::InvisibleButton("tile", {width, height + em(1.7F)});
  named(text);
  ImGui::PopID();
  const bool highlighted = ImGui::IsItemHovered() || current;
  const Box whole = Box::ofItem();
  const Box frame{whole.low, {whole.high.x, whole.low.y + height}};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(frame.low, frame.high, theme::well);
  drawImage(list, picture.id(), frame.fitting(picture.size()));
  list.AddRect(frame.low, frame.high, highlighted ? theme::accent : theme::line);
  drawTextIn({{whole.low.x, frame.high.y}, {whole.high.x, frame.high.y + em(1.4F)}}, text,
             highlighted ? theme::accent : theme::text);
  return clicked;
}

void canvas(const char* name, const Box& box) {
  ImGui::SetCursorScreenPos(box.low);
  ImGui::InvisibleButton(name, {std::max(box.width(), 1.0F), std::max(box.height(), 1.0F)},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  named(name);
}

bool combo(int& index, std::span<const std::string_view> names) {
  constexpr std::size_t longestWithoutSearch = 18;
  const int before = index;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  named({}, at, {at.x + ImGui::CalcItemWidth(), at.y + ImGui::GetFrameHeight()},
        ImGui::GetID("##combo"));
  const Box shown{
      {at.x + ImGui::GetStyle().FramePadding.x, at.y},
      {at.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(), at.y + ImGui::GetFrameHeight()}};
  if (ImGui::BeginCombo("##combo", "", ImGuiComboFlags_HeightLarge)) {
    const std::string wanted = names.size() > longestWithoutSearch ? lowerCase(searchBox()) : "";
    for (int i = 0; i < static_cast<int>(names.size()); ++i) {
      if (!wanted.empty() && lowerCase(names[i]).find(wanted) == std::string::npos) {
        continue;
      }
      ImGui::PushID(i);
      index = listItem(names[i], i == before) ? i : index;
      if (i == before && names.size() <= longestWithoutSearch) {
        ImGui::SetItemDefaultFocus();
      }
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  drawTextIn(shown, names[index], ImGui::GetColorU32(ImGuiCol_Text));
  return index != before;
}

std::optional<double> slider(double share, float height, double origin) {
  ImGui::InvisibleButton("##slider", {std::max(ImGui::CalcItemWidth(), em(1)), height});
  named();
  const Box box = Box::ofItem();
  const float grip = em(0.14F);
  const Box travel{{box.low.x + grip, box.low.y}, {box.high.x - grip, box.high.y}};
  const bool moved =
      ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0);
  const double wanted =
      std::clamp((ImGui::GetMousePos().x - travel.low.x) / travel.width(), 0.0F, 1.0F);
  const bool inUse = hoverCursor(ImGuiMouseCursor_ResizeEW);
  const auto xOf = [&](double at) {
    return std::round(travel.low.x + static_cast<float>(std::clamp(at, 0.0, 1.0)) * travel.width());
  };
  const float x = xOf(share);
  const float start = origin > 0 ? xOf(origin) : box.low.x;
  const float rounding = ImGui::GetStyle().FrameRounding;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.low, box.high,
                     ImGui::GetColorU32(inUse ? ImGuiCol_Button : ImGuiCol_FrameBg), rounding);
  list.AddRectFilled({std::min(start, x), box.low.y}, {std::max(start, x), box.high.y},
                     theme::chosen, origin > 0 ? 0 : rounding, ImDrawFlags_RoundCornersLeft);
  // A tall slider has text on it, which an upright grip would cut through.
  const Box mark = height > ImGui::GetFrameHeight()
                       ? Box{{start + grip, box.high.y - grip}, {x + grip, box.high.y}}
                       : Box{{x - grip, box.low.y}, {x + grip, box.high.y}};
  list.AddRectFilled(mark.low, mark.high, withAlpha(theme::accent, inUse ? 255 : 190), grip);
  return moved && ImGui::IsMousePosValid() ? std::optional(wanted) : std::nullopt;
}

std::optional<ImVec2> dragEdge(const Box& edge) {
  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  const bool upright = edge.height() > edge.width();
  // The edge lies in the window's padding, where items are usually clipped.
  ImGui::PushClipRect(edge.low, edge.high, false);
  canvas("edge", edge);
  const bool inUse = hoverCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  const bool atLow = !upright || edge.low.x == ImGui::GetWindowPos().x;
  const Box line = !upright ? Box{edge.low, {edge.high.x, edge.low.y + 1}}
                   : atLow  ? Box{edge.low, {edge.low.x + 1, edge.high.y}}
                            : Box{{edge.high.x - 1, edge.low.y}, edge.high};
  ImGui::GetWindowDrawList()->AddRectFilled(line.low, line.high,
                                            inUse ? theme::accent : theme::line);
  ImGui::PopClipRect();
  const bool dragged = isItemDragged() && ImGui::IsMousePosValid();
  ImGui::SetCursorScreenPos(cursor);
  return dragged ? std::optional(ImGui::GetMousePos()) : std::nullopt;
}

bool isItemDragged() {
  return ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
}

bool hoverCursor(ImGuiMouseCursor cursor) {
  const bool inUse = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (inUse) {
    ImGui::SetMouseCursor(cursor);
  }
  return inUse;
}

bool listItem(std::string_view text, bool selected) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const Id id(text);
  // An empty item of the text's width makes a popup wide enough for it.
  ImGui::Dummy({widthOf(text), em(1)});
  ImGui::SetCursorScreenPos(at);
  const bool picked = ImGui::Selectable("##item", selected);
  named();
  if (ImGui::IsItemVisible()) {
    drawText(*ImGui::GetWindowDrawList(), at, text, theme::text);
  }
  return picked;
}

bool menuItem(const char* name, bool ticked, bool enabled, const char* shortcut) {
  const bool picked = ImGui::MenuItem(name, shortcut, ticked, enabled);
  named(name);
  return picked;
}

void menu(const char* name, bool enabled, const Body& body) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  named(name, at, {at.x + widthOf(name), at.y + ImGui::GetFrameHeight()}, ImGui::GetID(name));
  if (ImGui::BeginMenu(name, enabled)) {
    withId(name, body);
    ImGui::EndMenu();
  }
}

void popup(const char* name, bool opens, const Body& body) {
  if (opens) {
    ImGui::OpenPopup(name);
  }
  if (ImGui::BeginPopup(name)) {
    withId(name, body);
    ImGui::EndPopup();
  }
}

bool hasTypedText() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID &&
         context.ActiveIdHasBeenEditedBefore;
}

bool closePopup() {
  const ImVector<ImGuiPopupData>& open = ImGui::GetCurrentContext()->OpenPopupStack;
  if (open.empty() || open.back().Window == nullptr ||
      (open.back().Window->Flags & ImGuiWindowFlags_Modal) != 0) {
    return false;
  }
  ImGui::ClosePopupToLevel(open.Size - 1, true);
  return true;
}

void header(const char* title, bool open, const Body& body) {
  const bool unfolded = ImGui::CollapsingHeader(title, open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  named(title);
  if (unfolded) {
    const Id id(title);
    body();
    ImGui::Spacing();
  }
}

void fold(const char* name, std::string_view text, const Body& body) {
  ImGui::PushStyleColor(ImGuiCol_Text, theme::quiet);
  const bool unfolded =
      ImGui::TreeNodeEx(name, ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s", std::string(text).c_str());
  ImGui::PopStyleColor();
  named(name);
  if (unfolded) {
    body();
  }
}

void docked(const char* name, const Box& box, ImGuiWindowFlags flags, const Body& body) {
  ImGui::SetNextWindowPos(box.low);
  ImGui::SetNextWindowSize(box.size());
  fixedWindow(name,
              flags | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus |
                  ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollWithMouse,
              body);
}

bool isDockedAs(const ImDrawList& list, std::string_view name) {
  return list._OwnerName != nullptr && std::string_view(list._OwnerName).starts_with(name);
}

void overlay(const char* name, ImVec2 at, ImVec2 pivot, ImGuiWindowFlags flags, const Body& body) {
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowBgAlpha(0.92F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.35F)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.3F));
  fixedWindow(name, flags | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing,
              body);
  ImGui::PopStyleVar(2);
}

bool floating(const char* title, ImVec2 sizeInEms, const Body& body) {
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({em(1), em(3.2F)}, ImGuiCond_FirstUseEver);
  ImGui::SetNextWindowSize({em(sizeInEms.x), em(sizeInEms.y)}, ImGuiCond_FirstUseEver);
  ImGui::SetNextWindowSizeConstraints(
      {0, 0}, {std::max(room.x - em(2), 0.0F), std::max(room.y - em(4.2F), 0.0F)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  bool open = true;
  const bool shown = ImGui::Begin(title, &open, ImGuiWindowFlags_NoCollapse);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (shown) {
    withId(title, body);
  }
  ImGui::End();
  return open;
}

void dialog(const char* title, ImVec2 sizeInEms, const Body& body) {
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  if (!ImGui::IsPopupOpen(title)) {
    ImGui::OpenPopup(title);
  }
  const ImVec2 most(room.x * 0.96F, room.y * 0.96F);
  ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(sizeInEms.x), most.x), std::min(em(sizeInEms.y), most.y)});
  ImGui::SetNextWindowSizeConstraints({0, 0}, most);
  if (ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
    withId(title, body);
    ImGui::EndPopup();
  }
}

int buttonRow(const std::vector<const char*>& names, bool firstEnabled) {
  int pressed = -1;
  ImGui::Spacing();
  for (int index = 0; const char* name : names) {
    if (index > 0) {
      ImGui::SameLine();
    }
    ImGui::BeginDisabled(index == 0 && !firstEnabled);
    pressed = button(name, em(6)) ? index : pressed;
    ImGui::EndDisabled();
    ++index;
  }
  return pressed;
}

void sideBySide(std::initializer_list<std::string_view> names,
                const std::function<void(int)>& widget) {
  const float gap = ImGui::GetStyle().ItemSpacing.x / 2;
  const auto count = static_cast<float>(names.size());
  ImGui::PushItemWidth((ImGui::CalcItemWidth() - gap * (count - 1)) / count);
  for (int index = 0; const std::string_view name : names) {
    const Id id(name);
    if (index > 0) {
      ImGui::SameLine(0, gap);
    }
    widget(index++);
  }
  ImGui::PopItemWidth();
}

void captioned(std::string_view caption, float ems, const Body& widget) {
  const Id id(caption);
  const float start = ImGui::GetCursorPosX();
  const float width = ImGui::CalcItemWidth();
  ImGui::BeginGroup();
  label(caption);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + em(ems));
  ImGui::PushItemWidth(width - em(ems));
  ImGui::BeginGroup();
  widget();
  ImGui::EndGroup();
  ImGui::PopItemWidth();
  ImGui::EndGroup();
}

int& widgetState(const char* name) {
  return *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(name));
}

}  // namespace spindrift::ui
