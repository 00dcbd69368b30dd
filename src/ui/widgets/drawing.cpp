#include "ui/widgets/drawing.hpp"

#include <cmath>
#include <cstdint>

namespace spindrift::ui {

void drawText(ImDrawList& list, ImVec2 at, std::string_view text, ImU32 color) {
  if (!text.empty()) {
    list.AddText({std::floor(at.x), std::floor(at.y)}, color, text.data(),
                 text.data() + text.size());
  }
}

void drawTextIn(const Box& box, std::string_view text, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(box.low, box.high, true);
  drawText(list, {box.low.x, box.center().y - em(0.5F)}, text, color);
  list.PopClipRect();
}

float widthOf(std::string_view text) {
  return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void drawImage(unsigned texture, const Box& box) {
  if (texture != 0) {
    // ImTextureID is a pointer in some ImGui releases and an integer in others.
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

void drawIcon(ImDrawList& list, Icon icon, ImVec2 center, ImU32 color) {
  const float r = em(0.36F);
  const auto at = [&](float x, float y) { return ImVec2(center.x + x * r, center.y + y * r); };
  switch (icon) {
    case Icon::play: return list.AddTriangleFilled(at(-0.7F, -1), at(1, 0), at(-0.7F, 1), color);
    case Icon::record: return list.AddCircleFilled(center, r * 0.9F, color);
    case Icon::key: return drawDiamond(list, center, r * 0.95F, color);
    case Icon::noKey:
      return list.AddQuad(at(0, -0.8F), at(0.8F, 0), at(0, 0.8F), at(-0.8F, 0), color, em(0.08F));
    case Icon::pause:
      list.AddRectFilled(at(-0.8F, -1), at(-0.25F, 1), color);
      return list.AddRectFilled(at(0.25F, -1), at(0.8F, 1), color);
    case Icon::step:
      list.AddRectFilled(at(-0.9F, -0.8F), at(-0.5F, 0.8F), color);
      return list.AddTriangleFilled(at(-0.1F, -0.8F), at(1, 0), at(-0.1F, 0.8F), color);
    case Icon::stepBack:
      list.AddRectFilled(at(0.5F, -0.8F), at(0.9F, 0.8F), color);
      return list.AddTriangleFilled(at(0.1F, -0.8F), at(0.1F, 0.8F), at(-1, 0), color);
    case Icon::restart:
      list.AddTriangleFilled(at(1, -1), at(1, 1), at(-0.5F, 0), color);
      return list.AddRectFilled(at(-0.9F, -1), at(-0.5F, 1), color);
    case Icon::more:
      for (const float y : {-0.8F, 0.0F, 0.8F}) {
        list.AddCircleFilled(at(0, y), r * 0.24F, color);
      }
  }
}

void drawDiamond(ImDrawList& list, ImVec2 center, float radius, ImU32 color) {
  const auto [x, y] = center;
  list.AddQuadFilled({x, y - radius}, {x + radius, y}, {x, y + radius}, {x - radius, y}, color);
}

}  // namespace spindrift::ui
