#include "ui/shell/gui.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/resources.hpp"

namespace spindrift::ui {

namespace {

constexpr float fontPixels = 15;

void addFont(std::string_view name, float pixels) {
  static constexpr std::array<ImWchar, 7> latinGreekCyrillic{0x20,   0x24f,  0x370, 0x4ff,
                                                             0x2010, 0x2027, 0};
  const std::string_view font = resource(name);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()),
                                             static_cast<int>(font.size()), pixels, &config,
                                             latinGreekCyrillic.data());
}

void applyTheme(ImGuiStyle& style) {
  ImGui::StyleColorsDark(&style);
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    }
  };
  paint({ImGuiCol_Text}, theme::text);
  paint({ImGuiCol_TextDisabled}, theme::quiet);
  paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab},
        IM_COL32(20, 22, 28, 255));
  paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, IM_COL32(27, 30, 38, 255));
  paint({ImGuiCol_FrameBg}, IM_COL32(36, 40, 50, 255));
  paint({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Border, ImGuiCol_Separator,
         ImGuiCol_ScrollbarGrab},
        IM_COL32(45, 50, 63, 255));
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
         ImGuiCol_TabHovered},
        IM_COL32(57, 65, 83, 255));
  // ImGui 1.91 renamed the selected tab's colour, and moved it in the list.
#if IMGUI_VERSION_NUM >= 19090
  constexpr ImGuiCol selectedTab = ImGuiCol_TabSelected;
#else
  constexpr ImGuiCol selectedTab = ImGuiCol_TabActive;
#endif
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, selectedTab},
        IM_COL32(48, 74, 114, 255));
  paint({ImGuiCol_SliderGrab}, IM_COL32(70, 112, 172, 255));
  paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram},
        theme::accent);
  paint({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 130));
  style.WindowPadding = {12, 10};
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 4};
  style.IndentSpacing = 10;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 8;
  style.WindowBorderSize = 0;
  style.CircleTessellationMaxError = 0.6F;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4;
}

void drawIcon(ImDrawList& list, Icon icon, ImVec2 center, ImU32 color) {
  const float r = em(0.36F);
  const auto at = [&](float x, float y) { return ImVec2(center.x + x * r, center.y + y * r); };
  switch (icon) {
    case Icon::play: return list.AddTriangleFilled(at(-0.7F, -1), at(1, 0), at(-0.7F, 1), color);
    case Icon::record: return list.AddCircleFilled(center, r * 0.9F, color);
    case Icon::pause:
      list.AddRectFilled(at(-0.8F, -1), at(-0.25F, 1), color);
      return list.AddRectFilled(at(0.25F, -1), at(0.8F, 1), color);
    case Icon::step:
      list.AddTriangleFilled(at(-1, -1), at(0.5F, 0), at(-1, 1), color);
      return list.AddRectFilled(at(0.5F, -1), at(0.9F, 1), color);
    case Icon::restart:
      list.AddTriangleFilled(at(1, -1), at(1, 1), at(-0.5F, 0), color);
      return list.AddRectFilled(at(-0.9F, -1), at(-0.5F, 1), color);
    case Icon::more:
      for (const float y : {-0.8F, 0.0F, 0.8F}) {
        list.AddCircleFilled(at(0, y), r * 0.24F, color);
      }
  }
}

}  // namespace

Gui::Gui(Window& window)
    : window_(window), scale_(window.uiScale()), density_(window.pixelDensity()) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  // From 1.92, ImGui itself rasterises fonts at the framebuffer's density.
#if IMGUI_VERSION_NUM >= 19200
  const float pixels = std::round(fontPixels * scale_);
#else
  const float pixels = std::round(fontPixels * scale_ * density_);
  io.FontGlobalScale = 1 / density_;
#endif
  addFont("fonts/Inter-Regular.otf", pixels);
  applyTheme(ImGui::GetStyle());
  ImGui::GetStyle().ScaleAllSizes(scale_);
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  window.listenForKeys();
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

bool Gui::outdated() const {
  return window_.uiScale() != scale_ || window_.pixelDensity() != density_;
}

void Gui::beginFrame(const std::vector<KeyEvent>& keys) {
  for (const KeyEvent& event : keys) {
    if (event.character != 0) {
      ImGui::GetIO().AddInputCharacter(event.character);
    } else {
      ImGui_ImplGlfw_KeyCallback(window_.handle(), event.key, event.scancode, event.action,
                                 event.modifiers);
    }
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
}

void Gui::draw(ImDrawData& data) { ImGui_ImplOpenGL3_RenderDrawData(&data); }

void text(std::string_view words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%.*s", static_cast<int>(words.size()), words.empty() ? "" : words.data());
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

bool beginFixed(const char* name, ImVec2 at, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(at);
  ImGui::SetNextWindowSize(size);
  return ImGui::Begin(name, nullptr,
                      flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
}

void dialog(const char* title, ImVec2 sizeInEms, const std::function<void()>& body) {
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  if (!ImGui::IsPopupOpen(title)) {
    ImGui::OpenPopup(title);
  }
  ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize(
      {std::min(em(sizeInEms.x), room.x * 0.96F), std::min(em(sizeInEms.y), room.y * 0.96F)});
  if (ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
    body();
    ImGui::EndPopup();
  }
}

bool iconButton(const char* id, Icon icon, std::string_view help, ImU32 color) {
  const Id scope(id);
  const bool slim = icon == Icon::more;
  ImGui::PushStyleColor(ImGuiCol_Button, slim ? 0 : ImGui::GetColorU32(ImGuiCol_Button));
  const bool pressed = ImGui::Button("##icon", {em(slim ? 0.9F : 2), 0});
  ImGui::PopStyleColor();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  drawIcon(*ImGui::GetWindowDrawList(), icon, {(low.x + high.x) / 2, (low.y + high.y) / 2}, color);
  tooltip(help);
  return pressed;
}

bool combo(const char* id, int& index, std::span<const std::string_view> names) {
  const int before = index;
  if (ImGui::BeginCombo(id, std::string(names[index]).c_str(), ImGuiComboFlags_HeightLarge)) {
    for (int i = 0; i < static_cast<int>(names.size()); ++i) {
      if (ImGui::Selectable(std::string(names[i]).c_str(), i == before)) {
        index = i;
      }
    }
    ImGui::EndCombo();
  }
  return index != before;
}

}  // namespace spindrift::ui
