#include "ui/panel/panel.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "import/visibility.hpp"
#include "scene/count.hpp"
#include "ui/core/files.hpp"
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

/// Unlike menuItem(), this shows `name` literally, so it can be a file name.
bool fileItem(const void* id, const std::string& name, const std::string& help) {
  ImGui::PushID(id);
  const bool picked = ImGui::Selectable("##file", false, 0, {std::max(widthOf(name), em(14)), 0});
  named(name);
  drawTextIn(Box::ofItem().grown(-em(0.1F)), name, theme::text);
  tooltip(help);
  ImGui::PopID();
  return picked;
}

void recentMenu(Workspace& workspace) {
  menu("Open recent", !workspace.recent.empty(), [&] {
    for (const std::filesystem::path& file : workspace.recent) {
      if (fileItem(&file, file.filename().string(), file.string())) {
        workspace.defer([&workspace, file] { openFile(workspace, file.string()); });
      }
    }
  });
}

void unsavedMenu(Workspace& workspace) {
  std::vector<std::shared_ptr<Document>> others = workspace.documents();
  std::erase_if(others,
                [&](const auto& each) { return each == workspace.current() || !each->unsaved(); });
  menu("Unsaved scenes", !others.empty(), [&] {
    for (const std::shared_ptr<Document>& other : others) {
      if (fileItem(other.get(), other->title(), other->file().path().string())) {
        workspace.defer([&workspace, other] { workspace.open(other); });
      }
    }
  });
}

void offerAlphaBlending(Workspace& workspace) {
  if (!washedOutLayersOf(workspace.scene()).empty()) {
    text("Layers that add light do not show on so bright a background.", theme::warning);
    commandButton(workspace, "blend-by-alpha");
  }
}

void menuBar(Workspace& workspace) {
  if (!ImGui::BeginMenuBar()) {
    return;
  }
  for (const char* name : menuNames) {
    menu(name, true, [&] {
      for (const Command& command : commands()) {
        if (command.menu == name) {
          commandItem(workspace, command);
        }
        if (command.menu == name && command.id == "open") {
          recentMenu(workspace);
          unsavedMenu(workspace);
        }
      }
    });
  }
  ImGui::EndMenuBar();
}

}  // namespace

void Panel::draw(const Box& box, Scene& scene) {
  followPlayhead();
  docked("panel", box, ImGuiWindowFlags_MenuBar, [&] {
    menuBar(workspace_);
    title();
    countSlider();
    offerAlphaBlending(workspace_);
    tabs(scene);
  });
}

/// During play the cursor advances only a few times a second, and not during an edit. Numbers that
/// changed at every frame could not be read or dragged.
void Panel::followPlayhead() {
  constexpr double intervalSeconds = 0.25;
  const KeyCursor now = workspace_.cursor();
  const bool inUse = ImGui::IsAnyItemActive() || ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (workspace_.document().transport.stopped() ||
      (!inUse && sinceCursorMoved_.seconds() > intervalSeconds)) {
    sinceCursorMoved_.lap();
    cursor_ = now;
  }
  cursor_.moment.sources = now.moment.sources;
}

void Panel::title() {
  const Document& document = workspace_.document();
  const std::string& description = document.scene().description;
  const ImVec2 size(ImGui::GetContentRegionAvail().x - em(5), em(1.7F));
  bindCommand(
      workspace_, "gallery",
      textButton("gallery", document.title() + (document.unsaved() ? " (edited)" : ""), size),
      description + (description.empty() ? "" : "\n") + "Click for the gallery");
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Button, theme::chosen);
  bindCommand(workspace_, "export", textButton("Export", "Export…", {-1, size.y}));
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
  tab("Layers", [&] {
    if (std::exchange(shown_, workspace_.current()).lock() != workspace_.current()) {
      ImGui::SetScrollY(0);
    }
    layersTab(context);
  });
  tab("Scene", [&] { sceneTab(context); });
  tab("Sound", [&] { soundTab(context); });
  tab("Show", [&] { showTab(workspace_); });
  tab("Speed", [&] { speed_.draw(); });
  ImGui::EndTabBar();
}

}  // namespace spindrift::ui
