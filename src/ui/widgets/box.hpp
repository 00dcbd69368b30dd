#pragma once

#include <imgui.h>

#include <algorithm>

#include "base/size.hpp"

namespace spindrift::ui {

/// A rectangle in the window's own units.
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
  /// The largest box of that shape in its middle.
  [[nodiscard]] Box fitting(Size shape) const {
    const ImVec2 wanted(static_cast<float>(std::max(shape.width, 1)),
                        static_cast<float>(std::max(shape.height, 1)));
    const float half = std::min(width() / wanted.x, height() / wanted.y) / 2;
    const auto [x, y] = center();
    return {{x - wanted.x * half, y - wanted.y * half}, {x + wanted.x * half, y + wanted.y * half}};
  }
  [[nodiscard]] bool holds(ImVec2 point) const {
    return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
  }
};

}  // namespace spindrift::ui
