#include "ui/widgets/theme.hpp"

#include <glm/common.hpp>

namespace spindrift::ui {

void applyTheme(ImGuiStyle& style) {
  ImGui::StyleColorsDark(&style);
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    }
  };
  paint({ImGuiCol_Text}, theme::text);
  paint({ImGuiCol_TextDisabled}, theme::quiet);
  paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab}, theme::panel);
  paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, IM_COL32(27, 30, 38, 255));
  paint({ImGuiCol_FrameBg}, IM_COL32(36, 40, 50, 255));
  paint({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Border, ImGuiCol_Separator,
         ImGuiCol_ScrollbarGrab},
        theme::line);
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
        theme::chosen);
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
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding =
      style.ChildRounding = 4;
}

ImU32 packed(const Value& color) {
  const glm::vec4 c = glm::clamp(color, 0.0, 1.0);
  return ImGui::ColorConvertFloat4ToU32({c.r, c.g, c.b, c.a});
}

}  // namespace spindrift::ui
