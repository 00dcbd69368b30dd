// The scene's controls on the Play tab, and the menus that make and change them.
#include <fmt/format.h>

#include "scene/controls.hpp"
#include "scene/levels.hpp"
#include "scene/value_writer.hpp"
#include "ui/core/commands.hpp"
#include "ui/panel/tabs.hpp"

namespace spindrift::ui {

namespace {

constexpr float controlEms = 2.2F;

NamedProperty withPath(const FoundKey& found) {
  const bool isOwn = found.key.find('.') == std::string::npos;
  const char* table = found.owner.force      ? "force."
                      : found.owner.obstacle ? "obstacle."
                      : found.owner.layer    ? "layer."
                      : found.owner.overlay  ? "overlay."
                                             : "scene.";
  return {found.property, (isOwn ? table : "") + found.key};
}

/// For example, "sparks, gravity: Acceleration".
std::string describe(const Scene& scene, const FoundKey& found) {
  std::string owner;
  if (const KeyOwner& place = found.owner; place.layer) {
    const Layer& layer = scene.layers[*place.layer];
    owner = layer.name +
            (place.force      ? ", " + layer.forces[*place.force].name
             : place.obstacle ? ", " + layer.obstacles[*place.obstacle].name
                              : "") +
            ": ";
  } else if (place.overlay) {
    owner = scene.overlays[*place.overlay].name + ": ";
  }
  return owner + fullLabelOf(withPath(found).path);
}

std::string listOfKeys(Scene& scene, const SceneControl& control) {
  std::vector<std::string> lines;
  for (const DrivenKey& driven : control.drives) {
    if (const std::optional<FoundKey> found = findDriven(scene, driven)) {
      lines.push_back(describe(scene, *found));
    }
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

void editDrivenRange(Scene& scene, DrivenKey& driven, const FoundKey& found) {
  const std::vector<std::string_view> parts = levelPartsOf(found.property);
  const float partWidth = parts.size() > 1 ? em(5) : 0;
  ImGui::PushItemWidth(ImGui::GetContentRegionAvail().x - partWidth);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(1.2F), ImGui::GetStyle().ItemSpacing.y});
  sideBySide({"left", "right"}, [&](int end) {
    captioned(end == 0 ? "low" : "high", 2.2F,
              [&] { editNumber(end == 0 ? driven.low : driven.high, found.property.spec); });
  });
  ImGui::PopStyleVar();
  ImGui::PopItemWidth();
  if (parts.size() > 1) {
    const Id id("part");
    std::vector<std::string_view> names = parts;
    std::ranges::replace(names, std::string_view(), "whole");
    ImGui::SameLine();
    ImGui::PushItemWidth(-1);
    if (auto index = static_cast<int>(std::ranges::find(parts, found.part) - parts.begin());
        combo(index, names)) {
      driven =
          drivenAround(pathPrefixOf(scene, found.owner) + found.key, found.property, parts[index]);
    }
    ImGui::PopItemWidth();
    tooltip("Whether the control moves the whole value, or one part of it");
  }
}

void listDrivenKeys(Scene& scene, std::vector<DrivenKey>& drives) {
  const float rows = std::min(static_cast<float>(drives.size()), 4.5F);
  ImGui::BeginChild("keys", {em(23), rows * 2 * ImGui::GetFrameHeightWithSpacing()});
  std::optional<std::size_t> removed;
  for (std::size_t i = 0; i < drives.size(); ++i) {
    const Id id(i);
    const std::optional<FoundKey> found = findDriven(scene, drives[i]);
    removed = slimButton("remove", Icon::close, "Stop driving this key") ? i : removed;
    ImGui::SameLine();
    label(found ? describe(scene, *found) : "Missing: " + drives[i].key,
          found ? theme::text : theme::warning);
    tooltip(drives[i].key);
    if (found && hasLevel(found->property)) {
      editDrivenRange(scene, drives[i], *found);
    }
  }
  ImGui::EndChild();
  if (removed) {
    drives.erase(drives.begin() + static_cast<std::ptrdiff_t>(*removed));
  }
}

/// Works on a copy, so that a scene gets controls of its own only once one is changed.
void editControl(std::vector<SceneControl> controls, std::size_t place,
                 const EditContext& context) {
  const std::vector<SceneControl> before = controls;
  editName(controls[place].name);
  listDrivenKeys(context.scene, controls[place].drives);
  ImGui::Separator();
  label("MIDI or OSC");
  ImGui::SameLine();
  learnFor(context.workspace, idOfControl(place));
  ImGui::Separator();
  if (menuItem("Move up", false, place > 0)) {
    std::swap(controls[place], controls[place - 1]);
  }
  if (menuItem("Move down", false, place + 1 < controls.size())) {
    std::swap(controls[place], controls[place + 1]);
  }
  if (menuItem("Remove")) {
    controls[place].drives.clear();
  }
  std::erase_if(controls, [](const SceneControl& each) { return each.drives.empty(); });
  if (controls != before) {
    context.scene.controls = std::move(controls);
  }
}

void controlSlider(const SceneControl& control, std::size_t place, const FoundKey& first,
                   const DrivenKey& driven, const EditContext& context) {
  const double share = shareOf(first, driven);
  const bool isWhole = std::holds_alternative<std::int64_t*>(first.property.member);
  const std::string value = isWhole ? fmt::format("{:.0f}", levelOf(first.property))
                                    : fmt::format("{:.0f}%", share * 100);
  if (const std::optional<double> wanted = slider(share, em(controlEms))) {
    context.workspace.defer([&workspace = context.workspace, place, to = *wanted] {
      workspace.document().editAfresh(idOfControl(place),
                                      [&](Scene& scene) { moveControl(scene, place, to); });
    });
  }
  if (ImGui::IsItemHovered()) {
    tooltip(listOfKeys(context.scene, control) +
            (first.property.applies ? "" : "\nOther settings leave it unused."));
  }
  Box room = Box::ofItem().grown(-em(0.3F));
  const float right = room.high.x - em(0.4F) - widthOf(value);
  drawTextIn({{right, room.low.y}, room.high}, value, theme::quiet);
  drawTextIn({{room.low.x + em(0.4F), room.low.y}, {right, room.high.y}}, control.name,
             first.property.applies ? theme::text : theme::faint);
}

/// A key without a level, such as a text or a colour, has the widget that it has elsewhere.
void controlWidget(const SceneControl& control, const FoundKey& first, EditContext context) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = ImGui::CalcItemWidth();
  const float nameWidth = std::min(em(7), width * 0.4F);
  drawTextIn({{at.x + em(0.7F), at.y}, {at.x + nameWidth, at.y + em(controlEms)}}, control.name,
             first.property.applies ? theme::text : theme::faint);
  context.layer = first.owner.layer ? &context.scene.layers[*first.owner.layer] : nullptr;
  context.owner = first.owner;
  const std::string before = valueText(first.property, [](const Asset&) { return ""; });
  ImGui::SetCursorScreenPos({at.x + nameWidth, at.y});
  ImGui::PushItemWidth(width - nameWidth);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {ImGui::GetStyle().FramePadding.x, em(controlEms - 1) / 2});
  if (std::string* const* words = std::get_if<std::string*>(&first.property.member);
      words != nullptr && first.property.spec.max > maxNameBytes &&
      first.property.textKind == TextKind::words) {
    editText(**words, first.property.spec, em(controlEms));
  } else {
    propertyWidget(withPath(first), context);
  }
  ImGui::PopStyleVar();
  ImGui::PopItemWidth();
  if (valueText(first.property, [](const Asset&) { return ""; }) != before) {
    copyToDrivenKeys(context.scene, control, first.property);
  }
}

}  // namespace

float controlRowHeight() { return em(controlEms) + ImGui::GetStyle().ItemSpacing.y; }

void controlRow(const std::vector<SceneControl>& controls, std::size_t place,
                const EditContext& context) {
  const SceneControl& control = controls[place];
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x - em(1.1F), em(2));
  ImGui::PushItemWidth(width);
  bool drawn = false;
  for (auto driven = control.drives.begin(); !drawn && driven != control.drives.end(); ++driven) {
    if (const std::optional<FoundKey> first = findDriven(context.scene, *driven)) {
      hasLevel(first->property) ? controlSlider(control, place, *first, *driven, context)
                                : controlWidget(control, *first, context);
      drawn = true;
    }
  }
  if (!drawn) {
    drawTextIn({{at.x + em(0.7F), at.y}, {at.x + width, at.y + em(controlEms)}},
               control.name + " has no key that the scene has", theme::faint);
  }
  ImGui::PopItemWidth();
  ImGui::SetCursorScreenPos(
      {at.x + width + em(0.1F), at.y + (em(controlEms) - ImGui::GetFrameHeight()) / 2});
  const bool opens =
      slimButton("more", Icon::more, "Its name, its keys and their ranges, MIDI and OSC");
  ImGui::SetCursorScreenPos(at);
  ImGui::Dummy({0, em(controlEms)});
  popup("menu", opens, [&] { editControl(controls, place, context); });
}

void controlMenu(const NamedProperty& property, const EditContext& context) {
  Scene& scene = context.scene;
  const std::vector<std::string_view> parts = levelPartsOf(property);
  const DrivenKey driven =
      drivenAround(pathPrefixOf(scene, context.owner) + std::string(keyOf(property.path)), property,
                   parts.empty() ? "" : parts.front());
  if (!findDriven(scene, driven)) {
    return;
  }
  std::vector<SceneControl> controls = controlsOf(scene);
  if (menuItem("Make a control", false, controls.size() < maxControls)) {
    controls.push_back({nameForCopy(labelOf(property.path), controls), {driven}});
    context.workspace.notices.add(fmt::format(
        "“{}” is on the Play tab. Its dots set its name and range.", controls.back().name));
    scene.controls = controls;
  }
  menu("Add to a control", true, [&] {
    for (SceneControl& control : controls) {
      const std::optional<FoundKey> first = findDriven(scene, control.drives.front());
      const bool takesIt = (!first || canShareControl(first->property, property)) &&
                           control.drives.size() < maxDrivenKeys &&
                           std::ranges::count(control.drives, driven.key, &DrivenKey::key) == 0;
      if (takesIt && listItem(control.name)) {
        DrivenKey& added = control.drives.emplace_back(driven);
        if (first && hasLevel(property)) {
          alignDriven(added, findDriven(scene, driven).value(),
                      shareOf(*first, control.drives.front()));
        }
        context.workspace.notices.add(
            fmt::format("“{}” now also drives {}.", control.name, fullLabelOf(property.path)));
        scene.controls = controls;
      }
    }
  });
}

}  // namespace spindrift::ui
