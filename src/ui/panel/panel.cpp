#include "ui/panel/panel.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/count.hpp"
#include "scene/sub_emitters.hpp"
#include "ui/panel/consequences.hpp"
#include "ui/panel/inspector.hpp"
#include "ui/panel/show_tab.hpp"
#include "ui/panel/sound_tab.hpp"

namespace spindrift::ui {

namespace {

std::int64_t toTwoDigits(double count) {
  const double unit = significantUnit(count, 2);
  return std::llround(std::round(count / unit) * unit);
}

std::vector<std::string> possibleParents(const Scene& scene, std::size_t layer) {
  std::vector<std::string> names;
  for (const Layer& other : scene.layers) {
    if (std::ranges::count(parentChainOf(scene, other), &scene.layers[layer]) == 0) {
      names.push_back(other.name);
    }
  }
  return names;
}

void tab(const char* title, const Body& body) {
  const bool shown = ImGui::BeginTabItem(title);
  named(title);
  if (shown) {
    ImGui::BeginChild(title);
    body();
    ImGui::EndChild();
    ImGui::EndTabItem();
  }
}

}  // namespace

void Panel::draw(const Box& box, Scene& scene, const KeyCursor& cursor, Asked& asked) {
  docked("panel", box, ImGuiWindowFlags_MenuBar, [&] {
    menus(asked);
    title(asked);
    countSlider(asked);
    tabs(scene, cursor, asked);
  });
}

void Panel::menus(Asked& asked) {
  if (!ImGui::BeginMenuBar()) {
    return;
  }
  const Document& document = session_.document();
  for (const char* name : menuNames) {
    menu(name, [&] {
      for (const Binding& binding : bindings()) {
        if (binding.menu != name) {
          continue;
        }
        const bool enabled = binding.action == Action::undo
                                 ? document.canUndo()
                                 : binding.action != Action::redo || document.canRedo();
        if (menuItem(binding.label, false, enabled, binding.keyName)) {
          asked.action = binding.action;
        }
        if (binding.action == Action::open) {
          menu(
              "Open recent", [&] { recentMenu(asked); }, !session_.recent.empty());
        }
      }
    });
  }
  ImGui::EndMenuBar();
}

void Panel::recentMenu(Asked& asked) {
  for (const std::filesystem::path& file : session_.recent) {
    const std::string name = file.filename().string();
    ImGui::PushID(file.string().c_str());
    if (ImGui::Selectable("##file", false, 0, {std::max(widthOf(name), em(14)), 0})) {
      asked.file = file.string();
    }
    named(name);
    drawTextIn(Box::ofItem().grown(-em(0.1F)), name, theme::text);
    tooltip(file.string());
    ImGui::PopID();
  }
}

void Panel::title(Asked& asked) {
  const ImVec2 size(ImGui::GetContentRegionAvail().x - em(5), em(1.7F));
  if (wordsButton("gallery", session_.document().title(), size)) {
    asked.action = Action::gallery;
  }
  const std::string& description = session_.scene().description;
  tooltip(description + (description.empty() ? "" : "\n") + "Click for the gallery.");
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Button, theme::chosen);
  if (wordsButton("Export", "Export…", {-1, size.y})) {
    asked.action = Action::exportAs;
  }
  ImGui::PopStyleColor();
  if (session_.document().isEffect()) {
    asked.action = button("Flip upside down", -1) ? Action::flip : asked.action;
    tooltip("Reads the effect with y pointing the other way. Its file cannot always tell.");
  }
}

void Panel::countSlider(Asked& asked) {
  const Id id("total");
  std::int64_t count = sharedCount(session_.scene());
  const std::int64_t most = std::max<std::int64_t>(session_.status.mostParticles, 10);
  label("Particles", theme::text);
  ImGui::SameLine();
  auto decades = static_cast<float>(std::log10(std::max<std::int64_t>(count, 1)));
  ImGui::SetNextItemWidth(-em(5));
  if (ImGui::SliderFloat("##decades", &decades, 0, static_cast<float>(std::log10(most)), "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    asked.count = std::min(toTwoDigits(std::pow(10, decades)), most);
  }
  named("slider");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (editCount(count, 1, maxCount)) {
    asked.count = count;
  }
  tooltip("Type a count, such as 250k or 20M.");
}

void Panel::tabs(Scene& scene, const KeyCursor& cursor, Asked& asked) {
  if (!ImGui::BeginTabBar("tabs")) {
    return;
  }
  EditContext context{cursor, scene.size,
                      [this](std::string_view key) { dialogs_.pickImage(std::string(key)); },
                      &session_.rig, [this] { dialogs_.pickFont(); }};
  Selection& selection = session_.selection;
  tab("Layers", [&] {
    if (std::exchange(shownDocument_, session_.opening()) != session_.opening()) {
      ImGui::SetScrollY(0);
    }
    listLayers(scene, selection, session_.solo);
    if (selection.layer < scene.layers.size()) {
      const Consequences consequences(scene, selection.layer);
      context.parents = possibleParents(scene, selection.layer);
      context.layer = &scene.layers[selection.layer];
      inspectLayer(scene, selection, context);
      consequences.applyTo(scene);
    }
  });
  tab("Scene", [&] { inspectScene(scene, context); });
  tab("Sound", [&] { soundTab(session_, scene, context, asked); });
  tab("Show", [&] { showTab(show_, session_, asked); });
  tab("Speed", [&] { speed_.draw(); });
  ImGui::EndTabBar();
}

}  // namespace spindrift::ui
