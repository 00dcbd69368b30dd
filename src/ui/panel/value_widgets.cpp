#include "ui/panel/value_widgets.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "base/text.hpp"

namespace spindrift::ui {

namespace {

constexpr std::size_t mostKeysListed = 24;

/// Draws `count` widgets side by side in the width that is left.
template <class Widget>
void sideBySide(int count, Widget widget) {
  const float gap = ImGui::GetStyle().ItemSpacing.x / 2;
  const float width =
      (ImGui::CalcItemWidth() - gap * static_cast<float>(count - 1)) / static_cast<float>(count);
  for (int i = 0; i < count; ++i) {
    const Id id(i);
    if (i > 0) {
      ImGui::SameLine(0, gap);
    }
    ImGui::PushItemWidth(width);
    widget(i);
    ImGui::PopItemWidth();
  }
}

bool editColor(Value& value) {
  glm::vec4 color = glm::clamp(value, 0.0, 1.0);
  if (!ImGui::ColorEdit4("##color", glm::value_ptr(color),
                         ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar |
                             ImGuiColorEditFlags_AlphaPreviewHalf |
                             ImGuiColorEditFlags_NoOptions)) {
    return false;
  }
  value = glm::round(glm::clamp(Value(color), 0.0, 1.0) * 255.0) / 255.0;
  return true;
}

/// A change that is easy to see but not wild, and that stays within the limits.
Value nudged(const Value& value, const Spec& spec) {
  Value other = value;
  for (int i = 0; i < std::min(static_cast<int>(spec.arity), 3); ++i) {
    const double step = std::min(std::max(std::abs(value[i]) / 2, (spec.max - spec.min) / 2000),
                                 (spec.max - spec.min) / 2);
    other[i] += value[i] + step <= spec.max ? step : -step;
  }
  return other;
}

void editKeys(Track& track, const Spec& spec, const EditContext& context) {
  std::vector<Key>& keys = track.keys;
  text(fmt::format("{} keys", keys.size()), theme::quiet);
  for (std::size_t i = 0; i < keys.size() && keys.size() <= mostKeysListed; ++i) {
    const Id id(i);
    sideBySide(2, [&](int part) {
      if (part == 0) {
        editNumber(keys[i].at, {"", "s", i > 0 ? keys[i - 1].at : 0,
                                i + 1 < keys.size() ? keys[i + 1].at : maxSeconds});
      } else {
        editChoice(choiceOf(keys[i].ease));
      }
    });
    editValue(keys[i].value, spec);
  }
  if (ImGui::SmallButton("Add") && keys.size() < maxKeys) {
    keys.push_back({std::min(std::max(context.moment.seconds, keys.back().at + 1), maxSeconds),
                    keys.back().value, Ease::smooth});
  }
  ImGui::SameLine();
  if (ImGui::SmallButton("Remove") && keys.size() > 1) {
    keys.pop_back();
  }
  ImGui::Checkbox("Repeat", &track.repeat);
  track.value = keys.front().value;
}

void editWave(Value& center, Wave& wave, const Spec& spec) {
  editChoice(choiceOf(wave.shape));
  const auto row = [&](const char* name, Value& value, Spec limits) {
    const Id id(name);
    limits.arity = spec.arity;
    caption(name);
    sideBySide(static_cast<int>(spec.arity), [&](int i) { editNumber(value[i], limits); });
  };
  caption("about");
  editValue(center, spec);
  row("swing", wave.amplitude, {"", spec.unit, spec.min - spec.max, spec.max - spec.min});
  row("period", wave.period, {"", "s", 0.001, maxSeconds});
  row("phase", wave.phase, {"", "°", -360, 360});
  for (int i = 0; i < static_cast<int>(spec.arity); ++i) {
    const double room = std::max(0.0, std::min(center[i] - spec.min, spec.max - center[i]));
    wave.amplitude[i] = std::clamp(wave.amplitude[i], -room, room);
  }
}

}  // namespace

void caption(std::string_view words) {
  const float start = ImGui::GetCursorPosX();
  const float width = ImGui::CalcItemWidth();
  ImGui::AlignTextToFramePadding();
  text(words, theme::quiet);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + em(3));
  ImGui::SetNextItemWidth(width - em(3));
}

bool editNumber(double& number, const Spec& spec) {
  const double span = spec.max - spec.min;
  const double finest = span <= 200                                                  ? span / 2000
                        : spec.unit == "s" || spec.unit == "×" || spec.unit == "1/s" ? 0.005
                                                                                     : 0.5;
  const bool roomForUnit = !spec.unit.empty() && ImGui::CalcItemWidth() > em(4.2F);
  const std::string format =
      fmt::format("{}{}{}", std::abs(number) < 1e4 ? "%.4g" : "%.0f",
                  roomForUnit && spec.unit != "°" ? " " : "", roomForUnit ? spec.unit : "");
  double edited = number;
  if (!ImGui::DragScalar("##number", ImGuiDataType_Double, &edited,
                         static_cast<float>(std::max(finest, std::abs(number) / 200)), nullptr,
                         nullptr, format.c_str(), ImGuiSliderFlags_NoRoundToFormat) ||
      !std::isfinite(edited)) {
    return false;
  }
  // Dragging gives long fractions that would clutter the saved file; typing is kept as it is.
  const bool dragged = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  number =
      std::clamp(dragged ? parseNumber(fmt::format("{:.4g}", edited)).value_or(number) : edited,
                 spec.min, spec.max);
  return true;
}

bool editValue(Value& value, const Spec& spec) {
  if (spec.arity == Arity::color) {
    return editColor(value);
  }
  bool changed = false;
  sideBySide(static_cast<int>(spec.arity),
             [&](int i) { changed = editNumber(value[i], spec) || changed; });
  return changed;
}

bool editCount(std::int64_t& count, std::int64_t least, std::int64_t most) {
  // ImGui keeps the text while it is typed, but hands it back only until the box is left.
  static std::string typed;
  std::string shown = formatCount(count);
  if (ImGui::InputText("##count", &shown, ImGuiInputTextFlags_AutoSelectAll)) {
    typed = shown;
  }
  const std::optional<std::int64_t> parsed =
      ImGui::IsItemDeactivatedAfterEdit() ? parseCount(typed) : std::nullopt;
  count = parsed ? std::clamp(*parsed, least, most) : count;
  return parsed.has_value();
}

void editChoice(const Choice& choice) {
  int index = choice.index();
  if (combo("##choice", index, choice.names())) {
    choice.choose(index);
  }
}

void editTrack(Track& track, const Spec& spec, const EditContext& context) {
  ImGui::PushItemWidth(ImGui::CalcItemWidth());
  ImGui::BeginGroup();
  if (!track.keys.empty()) {
    editKeys(track, spec, context);
  } else if (track.wave) {
    editWave(track.value, *track.wave, spec);
  } else {
    editValue(track.value, spec);
  }
  ImGui::EndGroup();
  ImGui::PopItemWidth();
}

void editRange(Range& range, const Spec& spec, const EditContext& context) {
  // The two ends stay apart on screen while they are dragged through each other.
  bool& split = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("split"));
  const bool showsBoth = split = range.varies() || (split && ImGui::IsAnyItemActive());
  if (!showsBoth) {
    editTrack(range.min, spec, context);
    range.max = range.min;
  } else if (spec.arity == Arity::number && !range.min.animated() && !range.max.animated()) {
    sideBySide(2, [&](int end) { editTrack(end == 0 ? range.min : range.max, spec, context); });
  } else {
    for (Track* end : {&range.min, &range.max}) {
      const Id id(end == &range.min ? "min" : "max");
      caption(end == &range.min ? "min" : "max");
      editTrack(*end, spec, context);
    }
  }
}

void editPlace(Place& place, const Spec& spec, const EditContext& context) {
  const Anchor before = place.anchor;
  editChoice(choiceOf(place.anchor));
  if (place.anchor != before) {
    place.offset =
        place.anchor == Anchor::stage ? Track(context.stage.x / 2, context.stage.y / 2) : Track();
  }
  if (place.anchor == Anchor::stage || place.offset != Track()) {
    editTrack(place.offset, spec, context);
  }
  if (place.leash > 0) {
    const Id id("leash");
    caption("leash");
    editNumber(place.leash, {"", "px", 0.01, maxDistance});
    Value post(place.post, 0, 0);
    caption("post");
    editValue(post, spec);
    place.post = post;
  }
}

void trackMenu(Track& track, const Spec& spec, const EditContext& context) {
  const Value now = glm::clamp(valueAt(track, context.moment), Value(spec.min), Value(spec.max));
  Track constant;
  for (int i = 0; i < static_cast<int>(spec.arity); ++i) {
    constant.value[i] = now[i];
  }
  if (ImGui::MenuItem("Constant", nullptr, !track.animated())) {
    track = constant;
  }
  if (ImGui::MenuItem("Keyframes", nullptr, !track.keys.empty()) && track.keys.empty()) {
    track = constant;
    track.keys = {{0, constant.value}, {2, nudged(constant.value, spec), Ease::smooth}};
  }
  if (ImGui::MenuItem("Oscillator", nullptr, track.wave.has_value()) && !track.wave) {
    const Value swing = (nudged(constant.value, spec) - constant.value) / 2.0;
    track = Track(constant.value + swing);
    track.wave = Wave{.amplitude = swing};
    for (int i = 0; i < static_cast<int>(spec.arity); ++i) {
      track.wave->period[i] = 4;
    }
  }
}

void rangeMenu(Range& range, const Spec& spec, const EditContext& context,
               bool offersDistribution) {
  if (ImGui::MenuItem("Random for each particle", nullptr, range.varies())) {
    // The ends of a gradient's stop may lie past the limits, where a single value may not.
    for (int i = 0; i < static_cast<int>(spec.arity); ++i) {
      range.min.value[i] = std::clamp(range.min.value[i], spec.min, spec.max);
    }
    range =
        range.varies() ? Range(range.min) : Range(range.min, Track(nudged(range.min.value, spec)));
  }
  if (!range.varies()) {
    ImGui::Separator();
    trackMenu(range.min, spec, context);
    range.max = range.min;
    return;
  }
  for (Track* end : {&range.min, &range.max}) {
    if (ImGui::BeginMenu(end == &range.min ? "Animate min" : "Animate max")) {
      trackMenu(*end, spec, context);
      ImGui::EndMenu();
    }
  }
  if (offersDistribution) {
    ImGui::SetNextItemWidth(em(9));
    editChoice(choiceOf(range.distribution));
  }
}

void placeMenu(Place& place, const Spec& spec, const EditContext& context) {
  if (ImGui::MenuItem("On a leash", nullptr, place.leash > 0)) {
    place.leash = place.leash > 0 ? 0 : 100;
    place.post = place.leash > 0 ? context.stage / 2.0 : glm::dvec2();
  }
  ImGui::Separator();
  trackMenu(place.offset, spec, context);
}

}  // namespace spindrift::ui
