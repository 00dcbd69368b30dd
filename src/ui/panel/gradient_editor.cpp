#include <algorithm>

#include "scene/colors.hpp"
#include "ui/panel/formula_box.hpp"
#include "ui/panel/stop_canvas.hpp"
#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

namespace {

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

/// A span of speeds or distances would make no sense as one of crowding.
void editMeasure(Gradient& gradient) {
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

void editPlaceOfStop(std::vector<GradientStop>& stops, std::size_t place) {
  double percent = stops[place].at * 100;
  if (editNumber(percent, {"", "%", 0, 100})) {
    stops[place].at = std::clamp(roundedForDrag(percent / 100), place > 0 ? stops[place - 1].at : 0,
                                 place + 1 < stops.size() ? stops[place + 1].at : 1);
  }
}

}  // namespace

GradientStop& selectedStop(Gradient& gradient) {
  return gradient.stops[std::min<std::size_t>(widgetState("stop"), gradient.stops.size() - 1)];
}

void editStops(Gradient& gradient, const Spec& spec, const EditContext& context) {
  int selected = widgetState("stop");
  stopCanvas(gradient.stops, selected, spec, context.cursor);
  widgetState("stop") = selected;
  sideBySide({"axis", "place"}, [&](int part) {
    if (part == 0) {
      captioned(
          "over", [&] { editMeasure(gradient); }, 2.3F);
    } else {
      ImGui::PushID(selected);
      captioned(
          "point at", [&] { editPlaceOfStop(gradient.stops, selected); }, 3.6F);
      ImGui::PopID();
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
    captioned(
        "span", [&] { editValue(ends, limits); }, 2.3F);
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
    menu("Palette", [&] { listPalettes(gradient); });
  }
  if (gradient.stops.size() > 1) {
    ImGui::Separator();
    label("The selected point");
  }
  rangeMenu(selectedStop(gradient).value, spec, context, false);
}

}  // namespace spindrift::ui
