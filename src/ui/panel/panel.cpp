#include "ui/panel/panel.hpp"

#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

/// In the order of Tab.
constexpr std::array tabNames{"Play", "Layers", "Scene", "Sound", "Show", "Speed"};

}  // namespace

void Panel::draw(const Box& box, Scene& scene) {
  followPlayhead();
  docked("panel", box, 0, [&] {
    if (const auto mouse = dragEdge({box.low, {box.low.x + em(0.4F), box.high.y}})) {
      workspace_.settings.layout.panel = (box.high.x - mouse->x) / em(1);
    }
    tabButtons();
    if (workspace_.document().file().isEffect()) {
      commandButton(workspace_, "flip", -1);
      tooltip("Reads the effect with y pointing the other way. Its file cannot always tell.");
    }
    const bool searches = !workspace_.window.search.empty();
    const EditContext context{workspace_, cursor_, scene};
    ImGui::BeginChild(searches ? "Search"
                               : tabNames.at(static_cast<std::size_t>(workspace_.window.tab)));
    searches ? searchResults(context) : drawTab(context);
    ImGui::EndChild();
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

void Panel::tabButtons() {
  auto& window = workspace_.window;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  // A show has no controls or layers of its own.
  const auto nameOf = [&](std::size_t i) {
    const bool show = workspace_.playsShow();
    return show && i == 1 ? "Overlays" : show && i == 2 ? "Frame" : tabNames[i];
  };
  const std::size_t first = workspace_.playsShow() ? 1 : 0;
  float spare = width;
  for (std::size_t i = first; i < tabNames.size(); ++i) {
    spare -= widthOf(nameOf(i));
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  Box tab{at, {at.x, at.y + em(1.6F)}};
  list.AddRectFilled({at.x, tab.high.y - 1}, {at.x + width, tab.high.y}, theme::line);
  for (std::size_t i = first; i < tabNames.size(); ++i) {
    const float margin = spare / static_cast<float>(tabNames.size() - first) / 2;
    tab.low.x = std::exchange(tab.high.x, tab.high.x + widthOf(nameOf(i)) + 2 * margin);
    canvas(nameOf(i), tab);
    if (ImGui::IsItemDeactivated() && ImGui::IsItemHovered()) {
      workspace_.defer([&window, i] {
        window.tab = static_cast<Tab>(i);
        window.search.clear();
      });
    }
    const bool shown = window.tab == static_cast<Tab>(i) && window.search.empty();
    drawTextIn({{tab.low.x + std::max(margin, 0.0F), at.y}, {tab.high.x, tab.high.y - em(0.4F)}},
               nameOf(i), shown || ImGui::IsItemHovered() ? theme::text : theme::quiet);
    if (shown) {
      list.AddRectFilled({tab.low.x, tab.high.y - em(0.14F)}, tab.high, theme::accent);
    }
  }
  ImGui::Spacing();
}

void Panel::drawTab(const EditContext& context) {
  switch (workspace_.window.tab) {
    case Tab::play: return playTab(context);
    case Tab::layers: return workspace_.playsShow() ? overlaysTab(context) : layersTab(context);
    case Tab::scene: return workspace_.playsShow() ? frameTab(context) : sceneTab(context);
    case Tab::sound: return soundTab(context);
    case Tab::show: return showTab(workspace_, preview_.picture());
    case Tab::speed: return speed_.draw();
  }
}

}  // namespace spindrift::ui
