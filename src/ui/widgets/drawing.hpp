#pragma once

#include <algorithm>
#include <string_view>

#include "base/size.hpp"
#include "scene/animation.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/theme.hpp"

// Helpers for ImGui's draw lists. None of them adds an item to the layout.
namespace spindrift::ui {

/// A rectangle in window coordinates, which may differ from framebuffer pixels.
struct Box {
  ImVec2 low;
  ImVec2 high;

  static Box ofItem() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }
  static Box between(ImVec2 a, ImVec2 b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }

  [[nodiscard]] float width() const { return high.x - low.x; }
  [[nodiscard]] float height() const { return high.y - low.y; }
  [[nodiscard]] ImVec2 size() const { return {width(), height()}; }
  [[nodiscard]] ImVec2 center() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
  [[nodiscard]] Box grown(float by) const {
    return {{low.x - by, low.y - by}, {high.x + by, high.y + by}};
  }
  /// Returns the largest box with the aspect ratio of `shape`, centred in this one.
  [[nodiscard]] Box fitting(Size shape) const {
    const ImVec2 wanted(static_cast<float>(std::max(shape.width, 1)),
                        static_cast<float>(std::max(shape.height, 1)));
    const float half = std::min(width() / wanted.x, height() / wanted.y) / 2;
    const auto [x, y] = center();
    return {{x - wanted.x * half, y - wanted.y * half}, {x + wanted.x * half, y + wanted.y * half}};
  }
  [[nodiscard]] bool contains(ImVec2 point) const {
    return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
  }
};

[[nodiscard]] float widthOf(std::string_view text);
void drawText(ImDrawList& list, ImVec2 at, std::string_view text, ImU32 color);
/// The text is centred vertically in the box, and clipped to it.
void drawTextIn(const Box& box, std::string_view text, ImU32 color);
/// The texture's first row is drawn at the top.
void drawImage(ImDrawList& list, unsigned texture, const Box& box, ImU32 tint = IM_COL32_WHITE);
/// Draws a gradient's colours from left to right.
void drawRamp(const std::vector<GradientStop>& stops, const Box& box, Moment moment = {});
void strokePath(ImDrawList& list, ImU32 color, float thickness);
void drawIcon(ImDrawList& list, Icon icon, ImVec2 center, ImU32 color);
void drawDiamond(ImDrawList& list, ImVec2 center, float radius, ImU32 color);

}  // namespace spindrift::ui
