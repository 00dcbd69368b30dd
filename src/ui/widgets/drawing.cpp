#include "ui/widgets/drawing.hpp"

#include <cmath>
#include <cstdint>

namespace spindrift::ui {

void drawText(ImDrawList& list, ImVec2 at, std::string_view text, ImU32 color) {
  if (needsShaping(text)) {
    shaped(text).draw(list, at, color);
  } else if (!text.empty()) {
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
  return text.empty()         ? 0
         : needsShaping(text) ? shaped(text).size().x
                              : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void drawImage(ImDrawList& list, unsigned texture, const Box& box, ImU32 tint) {
  if (texture != 0) {
    // ImTextureID is a pointer in some ImGui releases and an integer in others.
    const auto id = (ImTextureID)std::uintptr_t{texture};  // NOLINT
    list.AddImage(id, box.low, box.high, {0, 0}, {1, 1}, tint);
  }
}

void drawRamp(const std::vector<GradientStop>& stops, const Box& box, Moment moment) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.low, box.high, theme::well);
  const auto colorAt = [&](std::size_t place) {
    const Range& range = stops[std::min(place, stops.size() - 1)].value;
    return packed((valueAt(range.min, moment) + valueAt(range.max, moment)) / 2.0);
  };
  float from = box.low.x;
  for (std::size_t i = 0; i <= stops.size(); ++i) {
    const float to =
        box.low.x + static_cast<float>(i < stops.size() ? stops[i].at : 1) * box.width();
    const ImU32 first = colorAt(std::max<std::size_t>(i, 1) - 1);
    list.AddRectFilledMultiColor({from, box.low.y}, {to, box.high.y}, first, colorAt(i), colorAt(i),
                                 first);
    from = to;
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
  const auto [x, y] = center;
  const float r = em(0.29F);
  if (icon == Icon::key) {
    drawDiamond(list, center, em(0.34F), color);
  } else if (icon == Icon::noKey) {
    list.AddQuad({x, y - r}, {x + r, y}, {x, y + r}, {x - r, y}, color, em(0.08F));
  } else {
    const float size = std::round(em(iconEms));
    const auto point = static_cast<char32_t>(icon);
    list.AddText(ImGui::GetIO().Fonts->Fonts[1], size,
                 {std::round(x - size / 2), std::round(y - size / 2) - 1}, color,
                 utf8Of({&point, 1}).c_str());
  }
}

void drawDiamond(ImDrawList& list, ImVec2 center, float radius, ImU32 color) {
  const auto [x, y] = center;
  list.AddQuadFilled({x, y - radius}, {x + radius, y}, {x, y + radius}, {x - radius, y}, color);
}

}  // namespace spindrift::ui
