#include <imgui_internal.h>

#include <algorithm>

#include "scene/formulas.hpp"
#include "ui/panel/value_widgets.hpp"
#include "ui/widgets/text_box.hpp"

namespace spindrift::ui {

namespace {

std::optional<formula::FormulaError> errorIn(const std::string& code, formula::ResultType type,
                                             const Layer& layer) {
  // The last error is cached, because a long draft is too slow to compile at every frame.
  static std::tuple<std::string, formula::ResultType, std::uint64_t, std::size_t> checked;
  static std::optional<formula::FormulaError> error;
  const std::tuple request{code, type, layer.id.number, layer.parameters.size()};
  if (!error || request != checked) {
    checked = request;
    error.reset();
    try {
      programOf(layer, code, type);
    } catch (const formula::FormulaError& found) {
      error = found;
    }
  }
  return error;
}

/// The member that holds a text box's horizontal scroll has different names in ImGui's releases.
template <class State>
float scrollXOf(const State* state) {
  if constexpr (requires { state->ScrollX; }) {
    return state != nullptr ? state->ScrollX : 0;
  } else {
    return state != nullptr ? state->Scroll.x : 0;
  }
}

void markError(const Box& box, ImGuiID id, std::string_view code, formula::Span span) {
  const std::string_view before = code.substr(0, span.start);
  const std::string_view wrong = code.substr(span.start, span.length);
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float top =
      box.low.y + padding.y + em(static_cast<float>(std::ranges::count(before, '\n')));
  const float left = box.low.x + padding.x + widthOf(before.substr(before.rfind('\n') + 1)) -
                     scrollXOf(ImGui::GetActiveID() == id ? ImGui::GetInputTextState(id) : nullptr);
  const float right = left + std::max(widthOf(wrong.substr(0, wrong.find('\n'))), em(0.5F));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(box.low, box.high, true);
  list.AddRectFilled({box.low.x, top}, {box.high.x, top + em(1)}, withAlpha(theme::error, 28));
  list.AddRectFilled({left, top}, {right, top + em(1)}, withAlpha(theme::error, 80));
  list.AddRectFilled({left, top + em(0.92F)}, {right, top + em(1.06F)}, theme::error);
  list.PopClipRect();
  named("mistake", {left, top}, {right, top + em(1)});
}

void editCodeAt(float width, const std::string& code, std::string& draft, formula::ResultType type,
                Layer& layer) {
  const ImGuiID id = ImGui::GetID("##code");
  std::string shown = draft.empty() ? code : draft;
  // The box grows with its text, so markError() can ignore vertical scrolling.
  const auto lines = static_cast<float>(std::ranges::count(shown, '\n') + 2);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(width, em(lines) + 2 * ImGui::GetStyle().FramePadding.y);
  const Box box{at, {at.x + size.x, at.y + size.y}};
  ImGui::GetWindowDrawList()->AddRectFilled(box.low, box.high, theme::well, em(0.2F));
  named({}, box.low, box.high, id);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  editLines("##code", shown, size, formula::maxCodeBytes);
  ImGui::PopStyleColor();

  draft = shown != code ? shown : "";
  const std::optional<formula::FormulaError> error =
      !draft.empty() ? errorIn(draft, type, layer) : std::nullopt;
  if (!error) {
    return;
  }
  markError(box, id, shown, error->span);
  text(error->what(), theme::error);
  if (const std::string& name = error->unknownName;
      !name.empty() && layer.parameters.size() < maxParameters &&
      textButton("make", fmt::format("Make “{}” a parameter", name), {size.x, 0})) {
    layer.parameters[name] = 1;
  }
  text("The earlier formula runs until this one is valid. Both are saved.", theme::warning);
}

}  // namespace

void editCode(const std::string& code, std::string& draft, formula::ResultType type, Layer& layer) {
  const std::pair key(ImGui::GetID("##code"), layer.id.number);
  static std::optional<std::pair<ImGuiID, std::uint64_t>> widened;
  const auto switchButton = [&](const char* name) {
    if (button(name)) {
      widened = widened == key ? std::nullopt : std::optional(key);
    }
  };
  if (widened != key) {
    editCodeAt(ImGui::GetContentRegionAvail().x - em(0.2F), code, draft, type, layer);
    return switchButton("Wider");
  }
  const float width = std::clamp(ImGui::GetWindowPos().x - em(3), em(12), em(52));
  overlay("wide code", {em(1), em(3.2F)}, {0, 0}, 0, [&] {
    editCodeAt(width, code, draft, type, layer);
    switchButton("Back to the panel");
  });
  switchButton("Narrower");
}

void pickExampleFormula(Force& force, Layer& layer) {
  popup("examples", button("Examples…"), [&] {
    for (const auto& [name, code] : exampleFormulas(layer.dimensions)) {
      if (menuItem(std::string(name).c_str(), force.code == code,
                   layer.parameters.size() < maxParameters)) {
        layer.parameters.try_emplace(std::string(exampleParameter), 1);
        force.code = code;
        force.draft.clear();
        force.sets = kernel::setsVelocity;
      }
    }
  });
}

void addParameterButton(Layer& layer) {
  static std::string name;
  popup("naming", layer.parameters.size() < maxParameters && button("Add parameter…"), [&] {
    if (ImGui::IsWindowAppearing()) {
      name.clear();
      focusNextBox();
    }
    ImGui::SetNextItemWidth(em(14));
    const bool entered =
        textBox("##name", name, {"Its name, then Enter", ImGuiInputTextFlags_EnterReturnsTrue});
    named("name");
    if (const std::string error = formula::parameterNameError(name); !error.empty()) {
      text(name.empty() ? "" : error, theme::error);
    } else if (entered) {
      layer.parameters.try_emplace(name, 1);
      ImGui::CloseCurrentPopup();
    }
  });
}

}  // namespace spindrift::ui
