#pragma once

#include <optional>

#include "base/size.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

struct FrameSize {
  const char* name;
  Size size;
};

/// A row of buttons in the width of an item, with that of `current` lit. Returns the one pressed.
inline std::optional<Size> pickFrameSize(std::span<const FrameSize> sizes, Size current) {
  const float gap = em(0.2F);
  float room = ImGui::CalcItemWidth() + gap;
  for (const FrameSize& preset : sizes) {
    room -= widthOf(preset.name) + gap;
  }
  std::optional<Size> picked;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (const FrameSize& preset : sizes) {
    if (&preset != sizes.data()) {
      ImGui::SameLine(0, gap);
    }
    const std::string help =
        std::to_string(preset.size.width) + " × " + std::to_string(preset.size.height);
    if (toggle(preset.name, preset.size == current, help,
               widthOf(preset.name) + room / static_cast<float>(sizes.size()))) {
      picked = preset.size;
    }
  }
  ImGui::PopStyleVar();
  return picked;
}

}  // namespace spindrift::ui
