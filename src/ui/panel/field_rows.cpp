#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

namespace {

constexpr float labelEms = 7;

std::string labelOf(std::string_view key) {
  std::string label(key);
  std::replace(label.begin(), label.end(), '_', ' ');
  label.front() = static_cast<char>(label.front() - 'a' + 'A');
  return label;
}

struct FieldWidget {
  const Spec& spec;
  const EditContext& context;

  void operator()(bool* flag) const { ImGui::Checkbox("##flag", flag); }
  void operator()(double* number) const { editNumber(*number, spec); }
  void operator()(const Choice& choice) const { editChoice(choice); }
  void operator()(Track* track) const { editTrack(*track, spec, context); }
  void operator()(Range* range) const { editRange(*range, spec, context); }
  void operator()(Gradient* gradient) const { editGradient(*gradient, spec, context); }
  void operator()(Place* place) const { editPlace(*place, spec, context); }

  void operator()(std::int64_t* whole) const {
    const auto least = static_cast<std::int64_t>(spec.min);
    const auto most = static_cast<std::int64_t>(spec.max);
    if (most > 1000) {
      editCount(*whole, least, most);
    } else {
      ImGui::SliderScalar("##whole", ImGuiDataType_S64, whole, &least, &most);
      *whole = std::clamp(*whole, least, most);
    }
  }

  void operator()(glm::dvec2* vector) const {
    Value value(*vector, 0, 0);
    editValue(value, spec);
    *vector = value;
  }

  void operator()(std::string* words) const {
    std::string edited = *words;
    if (spec.max > maxNameBytes) {
      ImGui::InputTextMultiline("##words", &edited, {ImGui::CalcItemWidth(), em(2.8F)});
    } else {
      ImGui::InputText("##words", &edited);
    }
    if (const auto length = static_cast<double>(edited.size());
        length >= spec.min && length <= spec.max) {
      *words = edited;
    }
  }

  void operator()(Asset* asset) const {
    const std::string name = !asset->image         ? "Choose…"
                             : asset->path.empty() ? "Replace…"
                                                   : asset->path.filename().string();
    if (ImGui::Button((name + "###asset").c_str(), {ImGui::CalcItemWidth(), 0})) {
      context.pickImage(spec.key);
    }
  }
};

struct FormMenu {
  const Spec& spec;
  const EditContext& context;

  void operator()(Track* track) const { trackMenu(*track, spec, context); }
  void operator()(Range* range) const { rangeMenu(*range, spec, context); }
  void operator()(Gradient* gradient) const { gradientMenu(*gradient, spec, context); }
  void operator()(Place* place) const { placeMenu(*place, spec, context); }
  void operator()(const auto& /*hasOneForm*/) const {}
};

void editField(const Field& field, const Field& initial, const EditContext& context) {
  const Id id(field.spec.key);
  const bool changed = !sameValue(field.member, initial.member);
  const float start = ImGui::GetCursorPosX();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  text(labelOf(field.spec.key), changed ? theme::text : theme::quiet);
  tooltip(field.spec.unit.empty() ? std::string(field.spec.help)
                                  : fmt::format("{} ({})", field.spec.help, field.spec.unit));

  ImGui::SameLine();
  ImGui::SetCursorPosX(start + em(labelEms));
  ImGui::PushItemWidth(width - em(labelEms + 1.1F));
  ImGui::BeginGroup();
  std::visit(FieldWidget{field.spec, context}, field.member);
  ImGui::EndGroup();
  ImGui::PopItemWidth();

  ImGui::SameLine();
  ImGui::SetCursorPosX(start + width - em(0.9F));
  if (iconButton("more", Icon::more, "Reset, vary or animate", theme::quiet)) {
    ImGui::OpenPopup("forms");
  }
  if (ImGui::BeginPopup("forms")) {
    if (ImGui::MenuItem("Reset to default", nullptr, false, changed)) {
      copyValue(initial.member, field.member);
    }
    std::visit(FormMenu{field.spec, context}, field.member);
    ImGui::EndPopup();
  }
}

}  // namespace

void editSection(const Section& section, const Section& defaults, const EditContext& context) {
  for (std::size_t i = 0; i < section.fields.size(); ++i) {
    // Lists give muting a tick box of its own.
    if (section.fields[i].applies && section.fields[i].spec.key != "muted") {
      editField(section.fields[i], defaults.fields[i], context);
    }
  }
}

}  // namespace spindrift::ui
