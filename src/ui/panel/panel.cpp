#include "ui/panel/panel.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/count.hpp"
#include "ui/panel/inspector.hpp"
#include "ui/panel/menus.hpp"
#include "ui/panel/show_tab.hpp"
#include "ui/panel/sound_tab.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

std::int64_t toTwoDigits(double count) {
  const double unit = significantUnit(count, 2);
  return std::llround(std::round(count / unit) * unit);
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

void Panel::draw(const Box& box, Scene& scene) {
  followPlayhead();
  docked("panel", box, ImGuiWindowFlags_MenuBar, [&] {
    menuBar(workspace_);
    title();
    countSlider();
    tabs(scene);
  });
}

/// Numbers that changed at every frame could be neither read nor dragged.
void Panel::followPlayhead() {
  constexpr double readable = 0.25;
  const KeyCursor now = workspace_.cursor();
  const bool inUse = ImGui::IsAnyItemActive() || ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (workspace_.document().transport.stopped() ||
      (!inUse && sinceCursorMoved_.seconds() > readable)) {
    sinceCursorMoved_.lap();
    cursor_ = now;
  }
  cursor_.moment.sources = now.moment.sources;
}

void Panel::title() {
  const Document& document = workspace_.document();
  const std::string& description = document.scene().description;
  const ImVec2 size(ImGui::GetContentRegionAvail().x - em(5), em(1.7F));
  bindCommand(workspace_, "gallery", wordsButton("gallery", document.title(), size),
              description + (description.empty() ? "" : "\n") + "Click for the gallery");
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Button, theme::chosen);
  bindCommand(workspace_, "export", wordsButton("Export", "Export…", {-1, size.y}));
  ImGui::PopStyleColor();
  if (document.file().isEffect()) {
    commandButton(workspace_, "flip", -1);
    tooltip("Reads the effect with y pointing the other way. Its file cannot always tell.");
  }
}

void Panel::countSlider() {
  const auto setCount = [this](std::int64_t total) {
    workspace_.defer([this, total] { workspace_.document().setCount(total); });
  };
  const Id id("total");
  std::int64_t count = sharedCount(workspace_.scene());
  const std::int64_t most = std::max<std::int64_t>(workspace_.status.mostParticles, 10);
  label("Particles", theme::text);
  ImGui::SameLine();
  auto decades = static_cast<float>(std::log10(std::max<std::int64_t>(count, 1)));
  ImGui::SetNextItemWidth(-em(5));
  if (ImGui::SliderFloat("##decades", &decades, 0, static_cast<float>(std::log10(most)), "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    setCount(std::min(toTwoDigits(std::pow(10, decades)), most));
  }
  named("slider");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (editCount(count, 1, maxCount)) {
    setCount(count);
  }
  tooltip("Type a count, such as 250k or 20M.");
}

void Panel::tabs(Scene& scene) {
  if (!ImGui::BeginTabBar("tabs")) {
    return;
  }
  EditContext context{workspace_, cursor_, scene};
  Selection& selection = workspace_.document().selection;
  tab("Layers", [&] {
    if (std::exchange(shown_, workspace_.current()).lock() != workspace_.current()) {
      ImGui::SetScrollY(0);
    }
    listLayers(scene, selection, workspace_.document().solo);
    if (selection.layer < scene.layers.size()) {
      context.layer = &scene.layers[selection.layer];
      inspectLayer(selection, context);
    }
  });
  tab("Scene", [&] { inspectScene(context); });
  tab("Sound", [&] { soundTab(context); });
  tab("Show", [&] { showTab(workspace_); });
  tab("Speed", [&] { speed_.draw(); });
  ImGui::EndTabBar();
}

}  // namespace spindrift::ui
