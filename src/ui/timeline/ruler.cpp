#include <fmt/format.h>

#include <cmath>

#include "ui/timeline/strips.hpp"
#include "ui/widgets/value_axis.hpp"

namespace spindrift::ui {

namespace {

/// Calls mark(x, seconds) at round times.
template <class Mark>
void forEachMark(const TimeAxis& axis, Mark mark) {
  const double step = roundStep(axis.perUnit() * em(3.4F));
  for (auto i = std::llround(std::ceil(std::max(axis.shown.from, 0.0) / step));
       static_cast<double>(i) * step <= axis.shown.to; ++i) {
    const double seconds = static_cast<double>(i) * step;
    mark(std::floor(axis.xOf(seconds)), seconds);
  }
}

void dragWorkArea(const Box& strip, const TimeAxis& axis, const Scene& scene,
                  Transport& transport) {
  canvas("work area", strip);
  tooltip(
      "The work area. Drag its ends to set it. After a double click, it covers the scene until the "
      "last particle has gone.");
  const TimeSpan area = transport.workArea(scene);
  const KeyCursor cursor = transport.cursorIn(scene);
  const double mouse = cursor.snapped(axis.timeAt(ImGui::GetMousePos().x));
  if (ImGui::IsItemActivated()) {
    widgetState("end") = mouse > (area.from + area.to) / 2 ? 1 : 0;
  }
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    transport.marked.reset();
  } else if (isItemDragged()) {
    if (widgetState("end") != 0) {
      transport.markEnd(scene, std::max(mouse, area.from + cursor.frame));
    } else {
      transport.markStart(scene, std::min(mouse, area.to - cursor.frame));
    }
  }
  hoverCursor(ImGuiMouseCursor_ResizeEW);
}

void drawWorkArea(const Box& strip, const TimeAxis& axis, TimeSpan area, bool loops) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float from = axis.xOf(area.from);
  const float to = axis.xOf(area.to);
  const float middle = strip.center().y;
  list.AddRectFilled({from, middle - em(0.12F)}, {to, middle + em(0.12F)},
                     loops ? theme::chosen : theme::line);
  for (const auto& [x, name] : {std::pair(from, "work start"), {to, "work end"}}) {
    const Box handle{{x - em(0.2F), strip.low.y}, {x + em(0.2F), strip.high.y}};
    list.AddRectFilled(handle.low, handle.high, loops ? theme::accent : theme::faint, em(0.1F));
    named(name, handle.low, handle.high);
  }
}

}  // namespace

void ruler(const Box& box, const TimeAxis& axis, const Scene& scene, Transport& transport) {
  const Box strip{box.low, {box.high.x, box.low.y + em(0.55F)}};
  const Box scale{{box.low.x, strip.high.y}, box.high};
  dragWorkArea(strip, axis, scene, transport);
  canvas("ruler", scale);
  transport.scrubbing = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (transport.scrubbing) {
    const float x = std::clamp(ImGui::GetMousePos().x, axis.left, axis.right);
    const double last = scene.loop > 0 ? scene.loop - transport.cursorIn(scene).frame : maxSeconds;
    const double seconds = std::clamp(axis.timeAt(x), 0.0, std::max(last, 0.0));
    if (ImGui::IsItemActivated() || tickAt(scene, seconds) != transport.tickIn(scene)) {
      transport.scrub(scene, transport.cursorIn(scene).snapped(seconds));
    }
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(box.low, box.high, true);
  drawWorkArea(strip, axis, transport.workArea(scene), !transport.endless);
  forEachMark(axis, [&](float x, double seconds) {
    list.AddRectFilled({x, scale.high.y - em(0.5F)}, {x + 1, scale.high.y}, theme::faint);
    const std::string time = fmt::format("{:.8g}", seconds);
    if (x + em(0.25F) + widthOf(time) <= box.high.x) {
      drawText(list, {x + em(0.25F), scale.high.y - em(1.1F)}, time, theme::quiet);
    }
    named("ruler/" + time, {axis.xOf(seconds), scale.low.y}, {axis.xOf(seconds), scale.high.y});
  });
  list.PopClipRect();
}

void drawTimeGrid(const Box& box, const TimeAxis& axis, const Scene& scene) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto within = [&](double seconds) {
    return std::clamp(std::floor(axis.xOf(seconds)), box.low.x, box.high.x);
  };
  list.AddRectFilled({within(0), box.low.y}, {within(lengthOf(scene)), box.high.y}, theme::well);
  forEachMark(axis, [&](float x, double /*seconds*/) {
    list.AddRectFilled({x, box.low.y}, {x + 1, box.high.y}, withAlpha(theme::line, 130));
  });
}

void drawPlayhead(const Box& ruler, float bottom, const TimeAxis& axis, double seconds) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float x = std::floor(axis.xOf(seconds));
  const bool before = x < axis.left;
  const bool past = x > axis.right;
  const std::string time = fmt::format("{}{:.2f}{}", before ? "‹ " : "", seconds, past ? " ›" : "");
  const float width = widthOf(time) + em(0.6F);
  const float left = std::max(std::min(x - width / 2, ruler.high.x - width), ruler.low.x);
  const Box flag{{left, ruler.high.y - em(1.15F)}, {left + width, ruler.high.y}};
  if (!before && !past) {
    list.AddRectFilled({x, ruler.high.y}, {x + std::ceil(em(0.08F)), bottom}, theme::accent);
  }
  list.AddRectFilled(flag.low, flag.high, theme::accent, em(0.2F));
  drawText(list, {left + em(0.3F), flag.low.y + em(0.07F)}, time, theme::well);
}

}  // namespace spindrift::ui
