#include "ui/widgets/boxes.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/colors.hpp"
#include "ui/core/arithmetic.hpp"
#include "ui/widgets/text_box.hpp"

namespace spindrift::ui {

namespace {

/// Holds typed text back until its box loses focus. ImGui reports every keystroke, but the "1" of
/// "12" must not move a key or restart the scene.
class Typing {
 public:
  /// Draws a box that shows `text` until it is typed in.
  void draw(const char* label, std::string text) {
    bool edited = false;
    const auto onEdit = [](ImGuiInputTextCallbackData* data) {
      *static_cast<bool*>(data->UserData) = true;
      return 0;
    };
    ImGui::InputText(label, &text,
                     ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackEdit, onEdit,
                     &edited);
    if (edited && !cancelled_) {
      typed_ = {ImGui::GetItemID(), std::string(trimmed(text)), ImGui::GetFrameCount()};
    }
  }

  /// Call this after the box. Once focus leaves, it returns what `parse` makes of the typed text.
  /// Until then, `help` shows under text that `parse` refuses.
  template <class Parse>
  auto result(bool active, const char* help, const Parse& parse) -> decltype(parse("")) {
    const ImGuiID box = ImGui::GetItemID();
    named();
    if (active) {
      lastFrame_ = ImGui::GetFrameCount();
      cancelled_ = cancelled_ && box == box_;
      box_ = box;
    }
    if (!typed_ || typed_->box != box) {
      return std::nullopt;
    }
    // If the box vanished during typing, its text must not reach a later box with the same ID.
    const Typed typed = *std::exchange(typed_, std::nullopt);
    if (ImGui::GetFrameCount() - typed.frame > 1) {
      return std::nullopt;
    }
    if (!active) {
      committed_ = true;
      return parse(typed.text);
    }
    typed_ = {box, typed.text, ImGui::GetFrameCount()};
    if (typed.text.size() > 1 && !parse(typed.text)) {
      ImGui::SetNextWindowPos(ImGui::GetItemRectMax(), ImGuiCond_Always, {1, 0});
      ImGui::BeginTooltip();
      label(help, theme::warning);
      ImGui::EndTooltip();
    }
    return std::nullopt;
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
    std::string text;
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
  typing.draw("##hex", formatColor(value));
  const std::optional<Value> typed = typing.result(
      ImGui::IsItemActive(), "Type a colour, such as #ff8800.", [](std::string_view digits) {
        return parseColor(fmt::format("{}{}", digits.starts_with('#') ? "" : "#", digits));
      });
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
  double edited = number;
  const bool whole = digits == Digits::whole;
  const bool idle = spec.idle.words != nullptr && number == spec.idle.value;
  const float speed = std::max(dragSpeedOf(number, spec), whole ? 0.1F : 0);
  bool dragged = false;
  if (wasTyping) {
    // ImGui's own number box drops what it does not know, and so reads 1,5 as 15.
    typing.draw("##number", fmt::format("{:.4g}", number));
  } else {
    dragged = ImGui::DragScalar("##number", ImGuiDataType_Double, &edited, speed, nullptr, nullptr,
                                idle ? spec.idle.words : format.c_str(),
                                whole ? 0 : ImGuiSliderFlags_NoRoundToFormat);
  }
  const std::optional<double> typed =
      typing.result(ImGui::TempInputIsActive(box), "Type a number or a sum, such as 1.5 or 100/4.",
                    [unit](std::string_view text) { return evaluate(text, unit); });
  if (!typed && !(dragged && std::isfinite(edited))) {
    return false;
  }
  edited = typed.value_or(roundedForDrag(edited));
  number = std::clamp(whole ? std::round(edited) : edited, spec.min, spec.max);
  return true;
}

bool editComponents(Value& value, const Spec& spec) {
  bool changed = false;
  const auto component = [&](int i) { changed = editNumber(value[i], spec) || changed; };
  switch (spec.arity) {
    case Arity::number: component(0); break;
    case Arity::vector: sideBySide({"x", "y"}, component); break;
    case Arity::point: sideBySide({"x", "y", "z"}, component); break;
    case Arity::color: sideBySide({"r", "g", "b", "a"}, component); break;
  }
  if (changed && spec.arity == Arity::vector && spec.depth == Depth::likeX) {
    value.z = value.x;
  }
  return changed;
}

bool editValue(Value& value, const Spec& spec) {
  return spec.arity == Arity::color ? editColor(value) : editComponents(value, spec);
}

bool editCount(std::int64_t& count, std::int64_t least, std::int64_t most) {
  typing.draw("##count", formatCount(count));
  const std::optional<double> typed = typing.result(
      ImGui::IsItemActive(), "Type a count, such as 1500, 20M or 2M/8.", [](std::string_view text) {
        // 1.000 could mean a thousand, and neither it nor 2.5 is plainly a count.
        const std::optional<double> plain = parseNumber(text);
        const bool isCount = !plain || parseCount(text);
        return isCount ? evaluate(text) : std::nullopt;
      });
  count = typed ? std::llround(std::clamp(*typed, real(least), real(most))) : count;
  return typed.has_value();
}

void editName(std::string& name) {
  if (ImGui::IsWindowAppearing()) {
    focusNextBox();
  }
  ImGui::SetNextItemWidth(em(10));
  std::string typed = name;
  if (textBox(
          "##name", typed,
          {.flags = ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue})) {
    ImGui::CloseCurrentPopup();
  }
  named("name");
  acceptText(name, typed, ImGui::GetID("##name"), 1, maxNameBytes);
}

void editLines(const char* id, std::string& lines, ImVec2 size, double mostBytes) {
  std::string typed = lines;
  ImGui::PushItemWidth(size.x);
  textBox(id, typed, {.height = size.y});
  ImGui::PopItemWidth();
  acceptText(lines, ImGui::GetActiveID() == ImGui::GetID(id) ? typed : lines, ImGui::GetID(id), 0,
             mostBytes);
}

void editText(std::string& value, const Spec& spec, float height) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::CalcItemWidth(), height > 0                ? height
                                            : spec.max > maxNameBytes ? em(2.8F)
                                                                      : em(1.4F));
  named({}, at, {at.x + size.x, at.y + size.y}, ImGui::GetID("##text"));
  if (spec.max > maxNameBytes) {
    return editLines("##text", value, size, spec.max);
  }
  std::string typed = value;
  textBox("##text", typed, {.flags = ImGuiInputTextFlags_AutoSelectAll});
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
