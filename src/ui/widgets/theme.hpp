#pragma once

#include <imgui.h>

#include "scene/values.hpp"

namespace spindrift::ui {

namespace theme {
constexpr ImU32 accent = IM_COL32(112, 176, 255, 255);
constexpr ImU32 warning = IM_COL32(255, 190, 100, 255);
constexpr ImU32 error = IM_COL32(255, 128, 120, 255);
constexpr ImU32 good = IM_COL32(140, 220, 160, 255);
constexpr ImU32 text = IM_COL32(222, 226, 234, 255);
constexpr ImU32 quiet = IM_COL32(140, 148, 164, 255);
constexpr ImU32 faint = IM_COL32(78, 85, 102, 255);
constexpr ImU32 keyed = IM_COL32(255, 208, 96, 255);
constexpr ImU32 line = IM_COL32(45, 50, 63, 255);
constexpr ImU32 panel = IM_COL32(20, 22, 28, 255);
constexpr ImU32 well = IM_COL32(11, 12, 16, 255);
constexpr ImU32 chosen = IM_COL32(48, 74, 114, 255);
constexpr ImU32 bar = IM_COL32(72, 82, 106, 255);
constexpr ImU32 selectedBar = IM_COL32(62, 104, 168, 255);
}  // namespace theme

void applyTheme(ImGuiStyle& style);

/// Converts from multiples of the font height, so that the layout follows the display's scale.
inline float em(float count) { return ImGui::GetFontSize() * count; }

constexpr ImU32 withAlpha(ImU32 color, ImU32 alpha) {
  return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

ImU32 packed(const Value& color);

}  // namespace spindrift::ui
