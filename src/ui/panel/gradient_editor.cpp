#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "scene/colors.hpp"
#include "ui/panel/value_widgets.hpp"
#include "ui/widgets/value_axis.hpp"

namespace spindrift::ui {

namespace {

using Stops = std::vector<GradientStop>;

Value middleOf(const Range& range, Moment moment) {
  return (valueAt(range.min, moment) + valueAt(range.max, moment)) / 2.0;
}

float xIn(const Box& box, double at) { return box.low.x + static_cast<float>(at) * box.width(); }

/// Calls span(x0, value0, x1, value1) between stops, and before the first and after the last.
template <class Span>
void forEachSpan(const Stops& stops, const Box& box, Span span) {
  for (std::size_t i = 0; i <= stops.size(); ++i) {
    span(xIn(box, i > 0 ? stops[i - 1].at : 0), stops[std::max<std::size_t>(i, 1) - 1].value,
         xIn(box, i < stops.size() ? stops[i].at : 1), stops[std::min(i, stops.size() - 1)].value);
  }
}

/// A stop cannot pass its neighbours.
void moveStop(Stops& stops, std::size_t index, double at) {
  stops[index].at = std::clamp(at, index > 0 ? stops[index - 1].at : 0,
                               index + 1 < stops.size() ? stops[index + 1].at : 1);
}

/// The ramp or curve on which stops are added, dragged and removed. It lasts for one frame.
class StopCanvas {
 public:
  StopCanvas(Stops& stops, const Spec& spec, const KeyCursor& cursor)
      : stops_(stops), spec_(spec), cursor_(cursor), isCurve_(spec.arity == Arity::number) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    whole_ = {at, {at.x + ImGui::CalcItemWidth(), at.y + em(isCurve_ ? 7 : 1.9F)}};
    plot_ = isCurve_ ? whole_.grown(-em(0.5F))
                     : Box{{at.x + em(0.3F), at.y}, {whole_.high.x - em(0.3F), at.y + em(1.3F)}};
    axis_ = {extent().padded(spec), plot_.low.y, plot_.high.y};
  }

  void handleMouse(int& selected) {
    // A drag keeps the scale that it began with, or the curve would run away from the mouse.
    static ValueAxis dragAxis;
    canvas("stops", whole_);
    tooltip("Click to add a point, drag to move it, right-click to remove it.");
    const std::optional<int> under = ImGui::IsItemHovered() ? stopAtMouse() : std::nullopt;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
      selected = under ? *under : add().value_or(selected);
      widgetState("holding") = stopAtMouse() ? 1 : 0;
      dragAxis = axis_;
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && under && stops_.size() > 2) {
      stops_.erase(stops_.begin() + *under);
    }
    selected = std::min(selected, static_cast<int>(stops_.size()) - 1);
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      axis_ = dragAxis;
      if (widgetState("holding") != 0 && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        moveToMouse(selected);
      }
      axis_.range.include(extent().least);
      axis_.range.include(extent().most);
    }
  }

  void draw(int selected) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    isCurve_ ? drawCurve() : drawRamp(stops_, plot_, cursor_.moment);
    for (int i = 0; i < static_cast<int>(stops_.size()); ++i) {
      const ImVec2 at = pointOf(stops_[i]);
      const ImU32 color = i == selected ? theme::accent : isCurve_ ? theme::text : theme::quiet;
      const float r = em(i == selected ? 0.33F : 0.26F);
      if (isCurve_) {
        list.AddCircleFilled(at, r, color);
      } else {
        list.AddTriangleFilled({at.x, at.y - r}, {at.x + r, at.y + r}, {at.x - r, at.y + r}, color);
      }
      named(fmt::format("stop {}", i), at, at);
    }
  }

 private:
  [[nodiscard]] ValueRange extent() const {
    ValueRange range{0, 0};
    for (const GradientStop& stop : stops_) {
      range.include(numberAt(stop.value.min, cursor_.moment));
      range.include(numberAt(stop.value.max, cursor_.moment));
    }
    return range;
  }

  [[nodiscard]] float yOf(const Value& value) const {
    return axis_.yOf(std::clamp(value.x, axis_.range.least, axis_.range.most));
  }

  [[nodiscard]] ImVec2 pointOf(const GradientStop& stop) const {
    return {xIn(plot_, stop.at),
            isCurve_ ? yOf(middleOf(stop.value, cursor_.moment)) : plot_.high.y + em(0.3F)};
  }

  [[nodiscard]] double mousePosition() const {
    const float share = (ImGui::GetMousePos().x - plot_.low.x) / plot_.width();
    return std::round(std::clamp(share, 0.0F, 1.0F) * 100) / 100.0;
  }

  [[nodiscard]] std::optional<int> stopAtMouse() const {
    const ImVec2 mouse = ImGui::GetMousePos();
    std::optional<int> nearest;
    float least = em(0.6F);
    for (int i = 0; i < static_cast<int>(stops_.size()); ++i) {
      const ImVec2 at = pointOf(stops_[i]);
      if (const float distance = std::hypot(at.x - mouse.x, isCurve_ ? at.y - mouse.y : 0);
          distance <= least) {
        least = distance;
        nearest = i;
      }
    }
    return nearest;
  }

  /// The new stop interpolates its neighbours, so that adding it does not change a ramp's colours.
  std::optional<int> add() {
    if (stops_.size() >= kernel::maxStops) {
      return std::nullopt;
    }
    const double at = mousePosition();
    const auto next =
        std::ranges::find_if(stops_, [&](const GradientStop& stop) { return stop.at > at; });
    const GradientStop& before = next == stops_.begin() ? *next : *std::prev(next);
    const GradientStop& after = next == stops_.end() ? before : *next;
    const double share =
        std::clamp((at - before.at) / std::max(after.at - before.at, 1e-9), 0.0, 1.0);
    const auto mixed = [&](const Track& a, const Track& b) {
      const Value value = glm::mix(valueAt(a, cursor_.moment), valueAt(b, cursor_.moment), share);
      return Track(isCurve_ ? Value(roundedForDrag(value.x), 0, 0, 0)
                            : glm::round(value * 255.0) / 255.0);
    };
    const GradientStop added{
        at, {mixed(before.value.min, after.value.min), mixed(before.value.max, after.value.max)}};
    const auto index = static_cast<int>(next - stops_.begin());
    stops_.insert(next, added);
    moveToMouse(index);
    return index;
  }

  void moveToMouse(int index) {
    moveStop(stops_, index, mousePosition());
    if (!isCurve_) {
      return;
    }
    Range& value = stops_[index].value;
    const double wanted = std::clamp(axis_.valueAt(ImGui::GetMousePos().y), spec_.min, spec_.max);
    const double by = wanted - middleOf(value, cursor_.moment).x;
    const Spec ends = value.varies() ? withOvershoot(spec_) : spec_;
    for (Track* end : {&value.min, &value.max}) {
      setValue(*end, ends, cursor_,
               {roundedForDrag(numberAt(*end, cursor_.moment) + by, axis_.perUnit()), 0, 0, 0});
    }
  }

  void drawCurve() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Moment moment = cursor_.moment;
    list.AddRectFilled(whole_.low, whole_.high, theme::well, em(0.25F));
    drawValueGrid(axis_, plot_.low.x, plot_.high.x);
    forEachSpan(stops_, plot_, [&](float from, const Range& left, float to, const Range& right) {
      if (to > from && (left.varies() || right.varies())) {
        list.AddQuadFilled({from, yOf(valueAt(left.max, moment))},
                           {to, yOf(valueAt(right.max, moment))},
                           {to, yOf(valueAt(right.min, moment))},
                           {from, yOf(valueAt(left.min, moment))}, withAlpha(theme::accent, 40));
      }
      list.AddLine({from, yOf(middleOf(left, moment))}, {to, yOf(middleOf(right, moment))},
                   theme::accent, em(0.12F));
    });
  }

  Stops& stops_;
  const Spec& spec_;
  const KeyCursor& cursor_;
  bool isCurve_;
  Box whole_;
  Box plot_;
  ValueAxis axis_;
};

void listPalettes(Gradient& gradient) {
  for (const Palette& palette : palettes()) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable(std::string(palette.name).c_str(), false, 0, {em(12), 0})) {
      gradient.stops = palette.stops;
    }
    named(palette.name);
    drawRamp(palette.stops, {{at.x + em(4), at.y}, {at.x + em(12), at.y + em(1)}}, {});
  }
}

/// Changing to or from crowding resets the span, since its scale differs from speed and distance.
void editOver(Gradient& gradient) {
  const double usualEnd = defaultEndOf(gradient.over);
  if (editChoice(choiceOf(gradient.over))) {
    gradient.code = gradient.over == kernel::overFormula ? "length(v) / 2" : "";
    gradient.draft.clear();
  }
  if (defaultEndOf(gradient.over) != usualEnd) {
    gradient.from = 0;
    gradient.to = defaultEndOf(gradient.over);
  }
}

void editStopPosition(Stops& stops, int index) {
  ImGui::PushID(index);
  captioned("stop", 2.3F, [&] {
    if (double percent = stops[index].at * 100; editNumber(percent, {"", "%", 0, 100})) {
      moveStop(stops, index, roundedForDrag(percent / 100));
    }
  });
  ImGui::PopID();
}

}  // namespace

GradientStop& selectedStop(Gradient& gradient) {
  return gradient.stops[std::min<std::size_t>(widgetState("stop"), gradient.stops.size() - 1)];
}

void editStops(Gradient& gradient, const Spec& spec, const EditContext& context) {
  int selected = widgetState("stop");
  StopCanvas stopCanvas(gradient.stops, spec, context.cursor);
  stopCanvas.handleMouse(selected);
  stopCanvas.draw(selected);
  widgetState("stop") = selected;
  sideBySide({"axis", "place"}, [&](int part) {
    if (part == 0) {
      captioned("over", 2.3F, [&] { editOver(gradient); });
    } else {
      editStopPosition(gradient.stops, selected);
    }
  });
  if (gradient.over == kernel::overFormula) {
    const Id id("code");
    editCode(gradient.code, gradient.draft, formula::ResultType::number, *context.layer);
  }
  if (hasSpan(gradient.over)) {
    Value ends(gradient.from, gradient.to, 0, 0);
    const std::string_view unit = gradient.over == kernel::overSpeed      ? "px/s"
                                  : gradient.over == kernel::overCrowding ? "×"
                                                                          : "px";
    const Spec limits{"", unit, 0, maxDistance, "", Arity::vector};
    captioned("from, to", 3.8F, [&] { editValue(ends, limits); });
    gradient.from = ends.x;
    gradient.to = ends.y;
  }
  ImGui::Spacing();
}

void gradientMenu(Gradient& gradient, const Spec& spec, const EditContext& context) {
  const Range first = gradient.stops.front().value;
  const bool isColor = spec.arity == Arity::color;
  const bool ramps = gradient.stops.size() > 1;
  if (menuItem(isColor ? "Gradient over life" : "Curve over life", ramps)) {
    gradient = ramps ? Gradient(first) : Gradient(std::vector{first, Range(0)});
  }
  if (isColor) {
    menu("Palette", true, [&] { listPalettes(gradient); });
  }
  if (gradient.stops.size() > 1) {
    ImGui::Separator();
    label("The selected point");
  }
  rangeMenu(selectedStop(gradient).value, spec, context, false);
}

}  // namespace spindrift::ui
