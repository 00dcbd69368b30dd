#include "ui/widgets/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cmath>
#include <cstdint>

#include "base/text.hpp"

namespace spindrift::ui {

void text(std::string_view words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%.*s", static_cast<int>(words.size()), words.empty() ? "" : words.data());
  ImGui::PopStyleColor();
}

void label(std::string_view words, ImU32 color) {
  ImGui::AlignTextToFramePadding();
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(std::string(words).c_str());
  ImGui::PopStyleColor();
}

void heading(std::string_view words) {
  ImGui::Dummy({0, em(0.25F)});
  text(words, theme::accent);
}

void tooltip(std::string_view words) {
  if (!words.empty() && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(20));
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }
}

void drawText(ImDrawList& list, ImVec2 at, std::string_view words, ImU32 color) {
  if (!words.empty()) {
    list.AddText({std::floor(at.x), std::floor(at.y)}, color, words.data(),
                 words.data() + words.size());
  }
}

void drawTextIn(const Box& box, std::string_view words, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(box.low, box.high, true);
  drawText(list, {box.low.x, box.center().y - em(0.5F)}, words, color);
  list.PopClipRect();
}

float widthOf(std::string_view words) {
  return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void drawImage(unsigned texture, const Box& box) {
  if (texture != 0) {
    // ImTextureID is a pointer in some releases and an integer in others.
    const auto id = (ImTextureID)std::uintptr_t{texture};  // NOLINT
    ImGui::GetWindowDrawList()->AddImage(id, box.low, box.high);
  }
}

void strokePath(ImDrawList& list, ImU32 color, float thickness) {
#if IMGUI_VERSION_NUM >= 19280
  list.PathStroke(color, thickness);
#else
  list.PathStroke(color, ImDrawFlags_None, thickness);
#endif
}

bool button(const char* words, float width) {
  const bool pressed = ImGui::Button(words, {width, 0});
  named(words);
  return pressed;
}

bool toggle(const char* words, bool on, std::string_view help, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? theme::chosen : ImGui::GetColorU32(ImGuiCol_FrameBg));
  ImGui::PushStyleColor(ImGuiCol_Text, on ? theme::text : theme::quiet);
  const bool pressed = button(words, width);
  ImGui::PopStyleColor(2);
  tooltip(help);
  return pressed;
}

bool checkbox(const char* name, bool& on, const char* words) {
  const bool changed = ImGui::Checkbox((std::string(words) + "##" + name).c_str(), &on);
  named(name);
  return changed;
}

bool wordsButton(const char* name, std::string_view words, ImVec2 size) {
  const Id id(name);
  const bool pressed = ImGui::Button("##words", size);
  named();
  Box room = Box::ofItem();
  room.low.x += std::max((room.width() - widthOf(words)) / 2, em(0.3F));
  drawTextIn(room, words, theme::text);
  return pressed;
}

namespace {

bool buttonWithIcon(const char* name, Icon icon, std::string_view help, ImU32 color, float width) {
  const Id id(name);
  const bool pressed = ImGui::Button("##icon", {width, 0});
  named();
  drawIcon(*ImGui::GetWindowDrawList(), icon, Box::ofItem().center(), color);
  tooltip(help);
  return pressed;
}

}  // namespace

bool iconButton(const char* name, Icon icon, ImU32 color) {
  return buttonWithIcon(name, icon, {}, color, em(1.6F));
}

bool slimButton(const char* name, Icon icon, std::string_view help, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  const bool pressed = buttonWithIcon(name, icon, help, color, em(1));
  ImGui::PopStyleColor();
  return pressed;
}

void canvas(const char* name, const Box& box) {
  ImGui::SetCursorScreenPos(box.low);
  ImGui::InvisibleButton(name, {std::max(box.width(), 1.0F), std::max(box.height(), 1.0F)},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  named(name);
}

namespace {

constexpr std::size_t longestList = 18;

/// It takes the keyboard when its list opens.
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

}  // namespace

bool combo(int& index, std::span<const std::string_view> names) {
  const int before = index;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  named({}, at, {at.x + ImGui::CalcItemWidth(), at.y + ImGui::GetFrameHeight()},
        ImGui::GetID("##combo"));
  // ImGui would take what follows ## for an ID.
  const auto shown = [&](int i) {
    std::string words(names[i]);
    for (std::size_t pair = 0; (pair = words.find("##", pair)) != std::string::npos;) {
      words.insert(++pair, 1, ' ');
    }
    return words;
  };
  if (ImGui::BeginCombo("##combo", shown(index).c_str(), ImGuiComboFlags_HeightLarge)) {
    const std::string wanted = names.size() > longestList ? lowerCase(searchBox()) : "";
    for (int i = 0; i < static_cast<int>(names.size()); ++i) {
      if (!wanted.empty() && lowerCase(names[i]).find(wanted) == std::string::npos) {
        continue;
      }
      ImGui::PushID(i);
      index = ImGui::Selectable(shown(i).c_str(), i == before) ? i : index;
      named(names[i]);
      if (i == before && names.size() <= longestList) {
        ImGui::SetItemDefaultFocus();
      }
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  return index != before;
}

bool menuItem(const char* words, bool ticked, bool enabled, const char* shortcut) {
  const bool picked = ImGui::MenuItem(words, shortcut, ticked, enabled);
  named(words);
  return picked;
}

void menu(const char* words, const Body& body, bool enabled) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  named(words, at, {at.x + widthOf(words), at.y + ImGui::GetFrameHeight()}, ImGui::GetID(words));
  if (ImGui::BeginMenu(words, enabled)) {
    {
      const Id id(words);
      body();
    }
    ImGui::EndMenu();
  }
}

void popup(const char* name, bool opens, const Body& body) {
  if (opens) {
    ImGui::OpenPopup(name);
  }
  if (ImGui::BeginPopup(name)) {
    {
      const Id id(name);
      body();
    }
    ImGui::EndPopup();
  }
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

void fold(const char* name, std::string_view words, const Body& body) {
  ImGui::PushStyleColor(ImGuiCol_Text, theme::quiet);
  const bool unfolded = ImGui::TreeNodeEx(name, ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s",
                                          std::string(words).c_str());
  ImGui::PopStyleColor();
  named(name);
  if (unfolded) {
    body();
  }
}

namespace {

void fixedWindow(const char* name, ImGuiWindowFlags flags, const Body& body) {
  if (ImGui::Begin(name, nullptr,
                   flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
    const Id id(name);
    body();
  }
  ImGui::End();
}

}  // namespace

void docked(const char* name, const Box& box, ImGuiWindowFlags flags, const Body& body) {
  ImGui::SetNextWindowPos(box.low);
  ImGui::SetNextWindowSize(box.size());
  fixedWindow(name,
              flags | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground |
                  ImGuiWindowFlags_NoScrollWithMouse,
              body);
}

// A child window's name starts with its parent's.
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
    {
      const Id id(title);
      body();
    }
    ImGui::EndPopup();
  }
}

int buttonRow(const std::vector<const char*>& labels, bool firstWorks) {
  int pressed = -1;
  ImGui::Spacing();
  for (int place = 0; const char* words : labels) {
    if (place > 0) {
      ImGui::SameLine();
    }
    ImGui::BeginDisabled(place == 0 && !firstWorks);
    pressed = button(words, em(6)) ? place : pressed;
    ImGui::EndDisabled();
    ++place;
  }
  return pressed;
}

void sideBySide(std::initializer_list<std::string_view> names,
                const std::function<void(int)>& widget) {
  const float gap = ImGui::GetStyle().ItemSpacing.x / 2;
  const auto count = static_cast<float>(names.size());
  ImGui::PushItemWidth((ImGui::CalcItemWidth() - gap * (count - 1)) / count);
  for (int place = 0; const std::string_view name : names) {
    const Id id(name);
    if (place > 0) {
      ImGui::SameLine(0, gap);
    }
    widget(place++);
  }
  ImGui::PopItemWidth();
}

void captioned(std::string_view words, const Body& widget, float ems) {
  const Id id(words);
  const float start = ImGui::GetCursorPosX();
  const float width = ImGui::CalcItemWidth();
  ImGui::BeginGroup();
  label(words);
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
