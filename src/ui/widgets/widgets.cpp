#include "ui/widgets/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "base/text.hpp"

namespace spindrift::ui {

namespace {

const std::string& searchBox() {
  static std::string typed;
  if (ImGui::IsWindowAppearing()) {
    typed.clear();
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##search", "Type to search", &typed);
  return typed;
}

void fixedWindow(const char* name, ImGuiWindowFlags flags, const Body& body) {
  if (ImGui::Begin(name, nullptr,
                   flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
    withId(name, body);
  }
  ImGui::End();
}

}  // namespace

void text(std::string_view text, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%.*s", static_cast<int>(text.size()), text.empty() ? "" : text.data());
  ImGui::PopStyleColor();
}

void label(std::string_view text, ImU32 color) {
  ImGui::AlignTextToFramePadding();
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
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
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
  ImGui::PushStyleColor(ImGuiCol_Text, on ? theme::text : theme::quiet);
  const bool pressed = button(name, width);
  ImGui::PopStyleColor(2);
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

bool slimButton(const char* name, Icon icon, std::string_view help, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  const bool pressed = iconButton(name, icon, color, 1);
  ImGui::PopStyleColor();
  tooltip(help);
  return pressed;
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
  // ImGui hides whatever follows ## in a label, so each ## is split with a space.
  const auto shown = [&](int i) {
    std::string text(names[i]);
    for (std::size_t pair = 0; (pair = text.find("##", pair)) != std::string::npos;) {
      text.insert(++pair, 1, ' ');
    }
    return text;
  };
  if (ImGui::BeginCombo("##combo", shown(index).c_str(), ImGuiComboFlags_HeightLarge)) {
    const std::string wanted = names.size() > longestWithoutSearch ? lowerCase(searchBox()) : "";
    for (int i = 0; i < static_cast<int>(names.size()); ++i) {
      if (!wanted.empty() && lowerCase(names[i]).find(wanted) == std::string::npos) {
        continue;
      }
      ImGui::PushID(i);
      index = ImGui::Selectable(shown(i).c_str(), i == before) ? i : index;
      named(names[i]);
      if (i == before && names.size() <= longestWithoutSearch) {
        ImGui::SetItemDefaultFocus();
      }
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  return index != before;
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
              flags | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground |
                  ImGuiWindowFlags_NoScrollWithMouse,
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
