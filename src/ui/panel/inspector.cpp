#include "ui/panel/inspector.hpp"

#include <algorithm>

#include "scene/count.hpp"

namespace spindrift::ui {

namespace {

bool header(std::string title, bool open) {
  title.front() = static_cast<char>(std::toupper(title.front()));
  return ImGui::CollapsingHeader(title.c_str(), open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

/// One section of an object, under a header.
template <class Object>
void inspectSection(Object& object, std::size_t index, const char* ownTitle, bool open,
                    const EditContext& context) {
  const Section section = sectionsOf(object)[index];
  const Id id(index);
  if (header(section.key.empty() ? ownTitle : std::string(section.key), open)) {
    Object defaults = defaultsFor(object);
    editSection(section, sectionsOf(defaults)[index], context);
    ImGui::Spacing();
  }
}

/// The menu of one item of a list. Returns the item's place afterwards.
template <class Item>
std::size_t itemMenu(std::vector<Item>& list, std::size_t index, std::size_t most) {
  if (ImGui::MenuItem("Duplicate", nullptr, false, list.size() < most)) {
    Item copy = list[index];
    copy.name = unusedName(copy.name.size() + 2 > maxNameBytes ? "copy" : copy.name, list);
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(++index), std::move(copy));
  }
  if (ImGui::MenuItem("Move up", nullptr, false, index > 0)) {
    std::swap(list[index], list[index - 1]);
    --index;
  }
  if (ImGui::MenuItem("Move down", nullptr, false, index + 1 < list.size())) {
    std::swap(list[index], list[index + 1]);
    ++index;
  }
  if (ImGui::MenuItem("Remove")) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
  }
  return index;
}

/// A row for each item, with its mute box and its menu. `body` draws what the selected one unfolds.
template <class Item, class Body>
void itemList(std::vector<Item>& list, std::size_t& selected, std::size_t most, Body body) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Id id(i);
    bool on = !list[i].muted;
    ImGui::Checkbox("##on", &on);
    tooltip(on ? "Mute" : "Unmute");
    list[i].muted = !on;

    ImGui::SameLine();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable("##select", i == selected, 0,
                          {ImGui::GetContentRegionAvail().x - em(1.3F), 0})) {
      selected = i;
    }
    ImGui::GetWindowDrawList()->AddText({at.x + em(0.2F), at.y + ImGui::GetStyle().FramePadding.y},
                                        on ? theme::text : theme::quiet, list[i].name.c_str());
    ImGui::SameLine();
    if (iconButton("more", Icon::more, "Duplicate, move or remove", theme::quiet)) {
      ImGui::OpenPopup("item");
      selected = i;
    }
    if (i == selected) {
      body(list[i]);
    }
    if (ImGui::BeginPopup("item")) {
      selected = itemMenu(list, i, most);
      ImGui::EndPopup();
    }
  }
}

template <class Part>
void inspectParts(const char* title, std::vector<Part>& parts, std::span<const Kind> kinds,
                  Part (*make)(int), std::size_t most, const EditContext& context) {
  const Id id(title);
  if (!header(title, !parts.empty())) {
    return;
  }
  const ImGuiID state = ImGui::GetID("selected");
  std::size_t selected = ImGui::GetStateStorage()->GetInt(state);
  itemList(parts, selected, most, [&](Part& part) {
    Part defaults = defaultsFor(part);
    ImGui::Indent();
    editSection(sectionsOf(part).front(), sectionsOf(defaults).front(), context);
    ImGui::Unindent();
    ImGui::Spacing();
  });
  if (parts.size() < most && ImGui::Button("Add…")) {
    ImGui::OpenPopup("kinds");
  }
  if (ImGui::BeginPopup("kinds")) {
    for (int kind = 0; kind < static_cast<int>(kinds.size()); ++kind) {
      if (ImGui::MenuItem(std::string(kinds[kind].name).c_str())) {
        Part part = make(kind);
        part.name = unusedName(part.name, parts);
        selected = parts.size();
        parts.push_back(part);
      }
      tooltip(kinds[kind].help);
    }
    ImGui::EndPopup();
  }
  ImGui::GetStateStorage()->SetInt(state, static_cast<int>(selected));
  ImGui::Spacing();
}

}  // namespace

void inspectLayers(Scene& scene, std::size_t& selected, const EditContext& context) {
  itemList(scene.layers, selected, maxLayers, [](Layer& /*shownBelow*/) {});
  if (scene.layers.size() < maxLayers && ImGui::Button("Add layer")) {
    Layer layer;
    layer.name = unusedName(layer.name, scene.layers);
    selected = scene.layers.size();
    scene.layers.push_back(layer);
    pinReferenceCounts(scene);
  }
  if (scene.layers.empty()) {
    return;
  }
  ImGui::Spacing();
  selected = std::min(selected, scene.layers.size() - 1);
  Layer& layer = scene.layers[selected];
  inspectParts("forces", layer.forces, forceKinds(), makeForce, kernel::maxForces, context);
  const std::size_t sections = sectionsOf(layer).size();
  for (std::size_t index = 0; index < sections; ++index) {
    inspectSection(layer, index, "particles", false, context);
  }
  inspectParts("obstacles", layer.obstacles, obstacleKinds(), makeObstacle, kernel::maxObstacles,
               context);
}

void inspectScene(Scene& scene, const EditContext& context) {
  const std::size_t sections = sectionsOf(scene).size();
  // Trails and look come first, since they are what people reach for.
  for (std::size_t index = 1; index <= sections; ++index) {
    inspectSection(scene, index % sections, "stage and time", index <= 3, context);
  }
}

}  // namespace spindrift::ui
