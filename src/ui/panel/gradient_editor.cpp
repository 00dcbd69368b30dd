#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "scene/colors.hpp"
#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

namespace {

Value middleOf(const Range& range) { return (range.min.value + range.max.value) / 2.0; }

ImU32 packed(const Value& color) {
  const glm::vec4 c = glm::clamp(color, 0.0, 1.0);
  return ImGui::ColorConvertFloat4ToU32({c.r, c.g, c.b, c.a});
}

/// The strip on which stops are shown and dragged.
struct Bar {
  ImVec2 low;
  ImVec2 high;

  [[nodiscard]] float xOf(double at) const {
    return low.x + static_cast<float>(at) * (high.x - low.x);
  }
  [[nodiscard]] double atOf(float x) const {
    return std::round(std::clamp((x - low.x) / (high.x - low.x), 0.0F, 1.0F) * 100) / 100.0;
  }
};

/// Colours show as a ramp, and numbers as a curve.
void drawStops(const std::vector<GradientStop>& stops, Arity arity, const Bar& bar) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(bar.low, bar.high, IM_COL32(8, 9, 12, 255));
  double least = 0;
  double most = 1e-9;
  for (const GradientStop& stop : stops) {
    least = std::min(least, middleOf(stop.value).x);
    most = std::max(most, middleOf(stop.value).x);
  }
  const auto yOf = [&](const Value& value) {
    return bar.high.y - 2 -
           static_cast<float>((value.x - least) / (most - least)) * (bar.high.y - bar.low.y - 4);
  };
  for (std::size_t i = 0; i <= stops.size(); ++i) {
    const Value left = middleOf(stops[std::max<std::size_t>(i, 1) - 1].value);
    const Value right = middleOf(stops[std::min(i, stops.size() - 1)].value);
    const float from = bar.xOf(i > 0 ? stops[i - 1].at : 0);
    const float to = bar.xOf(i < stops.size() ? stops[i].at : 1);
    if (arity == Arity::color) {
      list.AddRectFilledMultiColor({from, bar.low.y}, {to, bar.high.y}, packed(left), packed(right),
                                   packed(right), packed(left));
    } else {
      list.AddLine({from, yOf(left)}, {to, yOf(right)}, theme::accent, em(0.1F));
    }
  }
}

/// The stop under the mouse, which is added if there is none and there is room.
int stopAtMouse(std::vector<GradientStop>& stops, const Bar& bar) {
  const float x = ImGui::GetMousePos().x;
  const auto distance = [&](const GradientStop& stop) { return std::abs(bar.xOf(stop.at) - x); };
  auto nearest = std::min_element(stops.begin(), stops.end(), [&](const auto& a, const auto& b) {
    return distance(a) < distance(b);
  });
  if (distance(*nearest) > em(0.5F) && stops.size() < kernel::maxStops) {
    const GradientStop added{bar.atOf(x), nearest->value};
    nearest = stops.insert(std::find_if(stops.begin(), stops.end(),
                                        [&](const auto& stop) { return stop.at > added.at; }),
                           added);
  }
  return static_cast<int>(nearest - stops.begin());
}

/// Returns the selected stop.
GradientStop& editStops(std::vector<GradientStop>& stops, Arity arity) {
  ImGui::InvisibleButton("stops", {std::max(ImGui::CalcItemWidth(), em(2)), em(2)});
  tooltip("Click to add a stop, drag to move it, right-click to remove it.");
  const Bar bar{ImGui::GetItemRectMin(),
                {ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y - em(0.55F)}};
  int& selected = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("selected"));
  if (ImGui::IsItemActivated()) {
    selected = stopAtMouse(stops, bar);
  } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && stops.size() > 2) {
    const int clicked = stopAtMouse(stops, bar);
    stops.erase(stops.begin() + clicked);
  }
  const int last = static_cast<int>(stops.size()) - 1;
  selected = std::min(selected, last);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    stops[selected].at =
        std::clamp(bar.atOf(ImGui::GetMousePos().x), selected > 0 ? stops[selected - 1].at : 0,
                   selected < last ? stops[selected + 1].at : 1);
  }
  drawStops(stops, arity, bar);
  for (int i = 0; i <= last; ++i) {
    const float x = bar.xOf(stops[i].at);
    const float y = bar.high.y + em(0.5F);
    ImGui::GetWindowDrawList()->AddTriangleFilled({x, bar.high.y}, {x + em(0.3F), y},
                                                  {x - em(0.3F), y},
                                                  i == selected ? theme::accent : theme::quiet);
  }
  return stops[selected];
}

void paletteMenu(Gradient& gradient) {
  if (!ImGui::BeginMenu("Palette")) {
    return;
  }
  for (const Palette& palette : palettes()) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable(std::string(palette.name).c_str(), false, 0, {em(12), 0})) {
      gradient.stops = palette.stops;
    }
    drawStops(palette.stops, Arity::color, {{at.x + em(4), at.y}, {at.x + em(12), at.y + em(1)}});
  }
  ImGui::EndMenu();
}

}  // namespace

void editGradient(Gradient& gradient, const Spec& spec, const EditContext& context) {
  if (gradient.stops.size() == 1) {
    return editRange(gradient.stops.front().value, spec, context);
  }
  Range& selected = editStops(gradient.stops, spec.arity).value;
  editRange(selected, spec, context);
  if (ImGui::SmallButton("This stop…")) {
    ImGui::OpenPopup("stop");
  }
  if (ImGui::BeginPopup("stop")) {
    rangeMenu(selected, spec, context, false);
    ImGui::EndPopup();
  }
  const Id axis("axis");
  caption("over");
  editChoice(choiceOf(gradient.over));
  if (gradient.over == kernel::overSpeed || gradient.over == kernel::overDistance) {
    const Id id("span");
    Value ends(gradient.from, gradient.to, 0, 0);
    caption("span");
    editValue(ends, {"", "", 0, maxDistance, "", Arity::vector});
    gradient.from = ends.x;
    gradient.to = ends.y;
  }
}

void gradientMenu(Gradient& gradient, const Spec& spec, const EditContext& context) {
  const Range first = gradient.stops.front().value;
  const bool ramps = gradient.stops.size() > 1;
  if (ImGui::MenuItem("Gradient", nullptr, ramps)) {
    gradient = ramps ? Gradient(first) : Gradient(std::vector{first, Range(0)});
  }
  if (spec.arity == Arity::color) {
    paletteMenu(gradient);
  }
  if (gradient.stops.size() == 1) {
    rangeMenu(gradient.stops.front().value, spec, context, false);
  }
}

}  // namespace spindrift::ui
