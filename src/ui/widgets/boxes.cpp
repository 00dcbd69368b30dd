#include "ui/widgets/boxes.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "base/text.hpp"
#include "scene/colors.hpp"

namespace spindrift::ui {

namespace {

/// Holds a typed value back until its box loses focus. ImGui reports every keystroke, but the "1"
/// of "12" must not move a key or restart the scene.
class Typing {
 public:
  /// Call this after the box, with `value` set if it changed. Returns the value once focus leaves.
  std::optional<Value> update(ImGuiID box, bool active, std::optional<Value> value) {
    if (active) {
      lastFrame_ = ImGui::GetFrameCount();
      cancelled_ = cancelled_ && box == box_;
      box_ = box;
    }
    if (value && !cancelled_) {
      typed_ = {box, *value, ImGui::GetFrameCount()};
    }
    if (!typed_ || typed_->box != box) {
      return std::nullopt;
    }
    // If the box vanished during typing, its value must not reach a later box with the same ID.
    const Typed typed = *std::exchange(typed_, std::nullopt);
    if (ImGui::GetFrameCount() - typed.frame > 1) {
      return std::nullopt;
    }
    if (active) {
      typed_ = {box, typed.value, ImGui::GetFrameCount()};
      return std::nullopt;
    }
    committed_ = true;
    return typed.value;
  }

  [[nodiscard]] double shown(ImGuiID box, double otherwise) const {
    return typed_ && typed_->box == box ? typed_->value.x : otherwise;
  }

  bool cancel() {
    typed_.reset();
    return cancelled_ = ImGui::GetActiveID() == box_ && ImGui::GetFrameCount() - lastFrame_ == 1;
  }

  bool takeCommit() {
    cancelled_ = false;
    return std::exchange(committed_, false);
  }

 private:
  struct Typed {
    ImGuiID box;
    Value value;
    int frame;
  };

  std::optional<Typed> typed_;
  ImGuiID box_ = 0;
  int lastFrame_ = 0;
  bool cancelled_ = false;
  bool committed_ = false;
};

Typing typing;

bool editHex(Value& value) {
  std::string shown = formatColor(value);
  const bool changed = ImGui::InputText("##hex", &shown, ImGuiInputTextFlags_AutoSelectAll);
  named();
  const std::string_view digits = trimmed(shown);
  const Value parsed =
      parseColor(fmt::format("{}{}", digits.starts_with('#') ? "" : "#", digits)).value_or(value);
  const std::optional<Value> typed = typing.update(ImGui::GetItemID(), ImGui::IsItemActive(),
                                                   changed ? std::optional(parsed) : std::nullopt);
  value = typed.value_or(value);
  return typed.has_value();
}

bool editColor(Value& value) {
  constexpr ImGuiColorEditFlags flags = ImGuiColorEditFlags_AlphaPreviewHalf;
  const float gap = ImGui::GetStyle().ItemSpacing.x / 2;
  glm::vec4 color = glm::clamp(value, 0.0, 1.0);
  const float width = ImGui::CalcItemWidth();
  ImGui::BeginGroup();
  const bool opens =
      ImGui::ColorButton("##swatch", {color.r, color.g, color.b, color.a},
                         flags | ImGuiColorEditFlags_NoTooltip, {std::floor(width * 0.36F), 0});
  named("swatch");
  ImGui::SameLine(0, gap);
  ImGui::SetNextItemWidth(width - std::floor(width * 0.36F) - gap);
  bool changed = editHex(value);
  ImGui::EndGroup();
  popup("picker", opens, [&] {
    ImGui::SetNextItemWidth(em(15));
    if (ImGui::ColorPicker4("##color", glm::value_ptr(color),
                            flags | ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoOptions |
                                ImGuiColorEditFlags_NoSidePreview |
                                ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHSV)) {
      value = glm::round(glm::clamp(Value(color), 0.0, 1.0) * 255.0) / 255.0;
      changed = true;
    }
    named();
  });
  return changed;
}

/// Returns the change in value for each unit of mouse movement.
float dragSpeedOf(double number, const Spec& spec) {
  const double span = spec.max - spec.min;
  const bool sensitive = spec.unit == "s" || spec.unit == "×" || spec.unit == "1/s" ||
                         (spec.unit.empty() && spec.min < 0);
  const double finest = span <= 200 ? span / 2000 : sensitive ? 0.005 : 0.5;
  return static_cast<float>(std::max(finest, std::abs(number) / 200));
}

/// Copies `typed` to `value` if its length is within the limits. Text that is too long is ignored,
/// and text that is too short restores the value from before the typing began.
void acceptText(std::string& value, const std::string& typed, ImGuiID box, double least,
                double most) {
  static std::pair<ImGuiID, std::string> before;
  if (ImGui::GetActiveID() == box && before.first != box) {
    before = {box, value};
  }
  const auto length = static_cast<double>(typed.size());
  value = length < least && before.first == box ? before.second
          : length >= least && length <= most   ? typed
                                                : value;
  if (ImGui::GetActiveID() != box && before.first == box) {
    before = {};
  }
  if (length > most) {
    text(fmt::format("That is over the limit of {} bytes.", most), theme::error);
  }
}

}  // namespace

double roundedForDrag(double number, double finest) {
  const double unit = finest > 0 ? std::pow(10, std::floor(std::log10(finest))) : 0;
  const double rounded = unit > 0 ? std::round(number / unit) * unit + 0.0 : number;
  return parseNumber(fmt::format("{:.{}g}", rounded, unit > 0 ? 10 : 4)).value_or(number);
}

bool editNumber(double& number, const Spec& spec, Digits digits) {
  // The unit 1/s is shown as /s, because "2 1/s" is hard to read.
  const std::string_view unit = spec.unit.substr(spec.unit.starts_with("1/") ? 1 : 0);
  const bool roomForUnit = !unit.empty() && ImGui::CalcItemWidth() > em(3.6F) + widthOf(unit) / 2;
  const std::string format =
      fmt::format("{}{}{}", digits == Digits::any && std::abs(number) < 1e4 ? "%.4g" : "%.0f",
                  roomForUnit && unit != "°" ? " " : "",
                  !roomForUnit  ? ""
                  : unit == "%" ? "%%"
                                : unit);
  const ImGuiID box = ImGui::GetID("##number");
  const bool wasTyping = ImGui::TempInputIsActive(box);
  double edited = typing.shown(box, number);
  const bool whole = digits == Digits::whole;
  const bool idle = spec.idle.words != nullptr && number == spec.idle.value && !wasTyping;
  const float speed = std::max(dragSpeedOf(number, spec), whole ? 0.1F : 0);
  const bool changed = ImGui::DragScalar("##number", ImGuiDataType_Double, &edited, speed, nullptr,
                                         nullptr, idle ? spec.idle.words : format.c_str(),
                                         whole ? 0 : ImGuiSliderFlags_NoRoundToFormat) &&
                       std::isfinite(edited);
  named();
  const std::optional<Value> typed =
      typing.update(box, ImGui::TempInputIsActive(box),
                    changed && wasTyping ? std::optional(Value(edited)) : std::nullopt);
  if (!typed && (!changed || wasTyping)) {
    return false;
  }
  edited = typed ? typed->x : roundedForDrag(edited);
  number = std::clamp(whole ? std::round(edited) : edited, spec.min, spec.max);
  return true;
}

bool editComponents(Value& value, const Spec& spec) {
  bool changed = false;
  const auto component = [&](int i) { changed = editNumber(value[i], spec) || changed; };
  switch (spec.arity) {
    case Arity::number: component(0); break;
    case Arity::vector: sideBySide({"x", "y"}, component); break;
    case Arity::color: sideBySide({"r", "g", "b", "a"}, component); break;
  }
  return changed;
}

bool editValue(Value& value, const Spec& spec) {
  return spec.arity == Arity::color ? editColor(value) : editComponents(value, spec);
}

bool editCount(std::int64_t& count, std::int64_t least, std::int64_t most) {
  std::string shown = formatCount(count);
  const bool changed = ImGui::InputText("##count", &shown, ImGuiInputTextFlags_AutoSelectAll);
  named();
  const Value parsed(static_cast<double>(parseCount(shown).value_or(count)));
  const std::optional<Value> typed = typing.update(ImGui::GetItemID(), ImGui::IsItemActive(),
                                                   changed ? std::optional(parsed) : std::nullopt);
  if (typed) {
    count =
        std::llround(std::clamp(typed->x, static_cast<double>(least), static_cast<double>(most)));
  }
  return typed.has_value();
}

void editName(std::string& name) {
  if (ImGui::IsWindowAppearing()) {
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(em(10));
  std::string typed = name;
  if (ImGui::InputText("##name", &typed,
                       ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue)) {
    ImGui::CloseCurrentPopup();
  }
  named("name");
  acceptText(name, typed, ImGui::GetID("##name"), 1, maxNameBytes);
}

void editLines(const char* id, std::string& lines, ImVec2 size, double mostBytes) {
  std::string typed = lines;
  ImGui::InputTextMultiline(id, &typed, size);
  acceptText(lines, ImGui::GetActiveID() == ImGui::GetID(id) ? typed : lines, ImGui::GetID(id), 0,
             mostBytes);
}

void editText(std::string& value, const Spec& spec) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::CalcItemWidth(), spec.max > maxNameBytes ? em(2.8F) : em(1.4F));
  named({}, at, {at.x + size.x, at.y + size.y}, ImGui::GetID("##text"));
  if (spec.max > maxNameBytes) {
    return editLines("##text", value, size, spec.max);
  }
  std::string typed = value;
  ImGui::InputText("##text", &typed);
  acceptText(value, typed, ImGui::GetID("##text"), spec.min, spec.max);
}

bool editChoice(const Choice& choice) {
  int index = choice.index();
  const bool changed = combo(index, choice.names());
  choice.choose(index);
  return changed;
}

std::optional<Size> pickFrameSize(std::span<const FrameSize> sizes, Size current) {
  const float gap = em(0.2F);
  float room = ImGui::CalcItemWidth() + gap;
  for (const FrameSize& preset : sizes) {
    room -= widthOf(preset.name) + gap;
  }
  std::optional<Size> picked;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (const FrameSize& preset : sizes) {
    if (&preset != sizes.data()) {
      ImGui::SameLine(0, gap);
    }
    const std::string help =
        std::to_string(preset.size.width) + " × " + std::to_string(preset.size.height);
    if (toggle(preset.name, preset.size == current, help,
               widthOf(preset.name) + room / static_cast<float>(sizes.size()))) {
      picked = preset.size;
    }
  }
  ImGui::PopStyleVar();
  return picked;
}

bool cancelTyping() { return typing.cancel(); }

void commitTyping() { ImGui::ClearActiveID(); }

bool takeEditEnd() {
  static ImGuiID lastActive = 0;
  const ImGuiID active = ImGui::GetActiveID();
  const ImGuiID before = std::exchange(lastActive, active);
  const bool idle = active == 0 && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  return typing.takeCommit() || idle || (before != 0 && before != active);
}

}  // namespace spindrift::ui
