#include "ui/widgets/value_axis.hpp"

#include <fmt/format.h>

#include "ui/widgets/drawing.hpp"

namespace spindrift::ui {

void drawValueGrid(const ValueAxis& axis, float left, float right) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const double step = roundStep(axis.perUnit() * em(1.7F));
  for (auto line = std::llround(std::ceil(axis.range.least / step));
       static_cast<double>(line) * step <= axis.range.most + step / 1000; ++line) {
    const double value = static_cast<double>(line) * step;
    const float y = std::floor(axis.yOf(value));
    list.AddRectFilled({left, y}, {right, y + 1}, withAlpha(theme::line, line == 0 ? 255 : 140));
    drawText(list, {left + em(0.6F), y < axis.top + em(0.7F) ? y : y - em(1)},
             fmt::format("{:g}", value), theme::faint);
  }
}

}  // namespace spindrift::ui
