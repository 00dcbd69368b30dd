#include "ui/panel/panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/count.hpp"
#include "ui/panel/inspector.hpp"

namespace spindrift::ui {

namespace {

constexpr ImGuiWindowFlags docked =
    ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground;
constexpr float panelEms = 22.5F;
constexpr float transportEms = 2.75F;

std::int64_t toTwoDigits(double count) {
  const double unit = significantUnit(count, 2);
  return std::llround(std::round(count / unit) * unit);
}

}  // namespace

ImVec2 Panel::stageArea(ImVec2 window) {
  return {std::max(std::floor(window.x - em(panelEms)), 1.0F),
          std::max(std::floor(window.y - em(transportEms)), 1.0F)};
}

std::optional<Action> Panel::draw() {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const ImVec2 stage = stageArea(window);
  if (beginFixed("panel", {stage.x, 0}, {window.x - stage.x, window.y},
                 ImGuiWindowFlags_MenuBar | docked)) {
    menus();
    if (ImGui::Button((session_.document().title() + "###scene").c_str(), {-1, em(1.9F)})) {
      asked_ = Action::gallery;
    }
    tooltip(session_.scene().description + "\nClick for the gallery.");
    countSlider();
    ImGui::Spacing();
    tabs();
  }
  ImGui::End();
  if (beginFixed("transport", {0, stage.y}, {stage.x, window.y - stage.y}, docked)) {
    transport();
  }
  ImGui::End();
  notices(stage);
  return std::exchange(asked_, std::nullopt);
}

void Panel::menus() {
  if (!ImGui::BeginMenuBar()) {
    return;
  }
  for (const std::string_view menu : {"File", "Edit", "Play", "View"}) {
    if (!ImGui::BeginMenu(menu.data())) {
      continue;
    }
    for (const Binding& binding : bindings()) {
      const Document& document = session_.document();
      const bool enabled = binding.action == Action::undo
                               ? document.canUndo()
                               : binding.action != Action::redo || document.canRedo();
      if (binding.menu != nullptr && binding.menu == menu &&
          ImGui::MenuItem(binding.label, binding.keyName, false, enabled)) {
        asked_ = binding.action;
      }
    }
    ImGui::EndMenu();
  }
  ImGui::EndMenuBar();
}

void Panel::countSlider() {
  std::int64_t count = sharedCount(session_.scene());
  const std::int64_t most = std::max<std::int64_t>(session_.status.mostParticles, 10);
  ImGui::AlignTextToFramePadding();
  text("Particles");
  ImGui::SameLine();
  auto decades = static_cast<float>(std::log10(std::max<std::int64_t>(count, 1)));
  ImGui::SetNextItemWidth(-em(5));
  if (ImGui::SliderFloat("##decades", &decades, 0, static_cast<float>(std::log10(most)), "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    session_.setCount(std::min(toTwoDigits(std::pow(10, decades)), most));
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (editCount(count, 1, maxCount)) {
    session_.setCount(count);
  }
  tooltip("Type a count, such as 250k or 20M.");
}

void Panel::tabs() {
  if (!ImGui::BeginTabBar("tabs")) {
    return;
  }
  const auto tab = [](const char* title, const std::function<void()>& body) {
    if (!ImGui::BeginTabItem(title)) {
      return false;
    }
    ImGui::BeginChild(title);
    body();
    ImGui::EndChild();
    ImGui::EndTabItem();
    return true;
  };
  Scene scene = session_.scene();
  const EditContext context{session_.status.moment, scene.size,
                            [this](std::string_view key) { dialogs_.pickImage(std::string(key)); }};
  showsLayers_ = tab("Layers", [&] { inspectLayers(scene, session_.selectedLayer, context); });
  tab("Scene", [&] { inspectScene(scene, context); });
  tab("Speed", [&] { speed_.draw(); });
  ImGui::EndTabBar();
  session_.edit(std::move(scene));
}

void Panel::transport() {
  const auto button = [this](const char* id, Icon icon, std::string_view help, Action action,
                             ImU32 color = theme::text) {
    if (iconButton(id, icon, help, color)) {
      asked_ = action;
    }
    ImGui::SameLine();
  };
  const bool paused = session_.controls.paused;
  button("restart", Icon::restart, "Restart (R)", Action::restart);
  button("pause", paused ? Icon::play : Icon::pause, paused ? "Play (Space)" : "Pause (Space)",
         Action::pause);
  button("step", Icon::step, "Step one tick (Right)", Action::step);
  button("record", Icon::record, "Record the pointer into the scene (P)", Action::record,
         session_.recording() ? theme::error : theme::quiet);
  timeline();

  ImGui::SameLine();
  const Status& status = session_.status;
  if (session_.waitingSeconds > 1) {
    text(fmt::format("Slow frame: {:.0f} s", session_.waitingSeconds), theme::warning);
  } else if (status.progress) {
    text(fmt::format("Seeking {:.0f}%", *status.progress * 100), theme::accent);
  } else if (status.preparing) {
    text("Building shaders…", theme::accent);
  } else if (status.speed < 0.9) {
    text(fmt::format("Too heavy: {:.2f}× speed", status.speed), theme::warning);
  } else {
    text(paused ? "Paused"
                : fmt::format("{:.0f} fps, {:.1f} ms", 1 / speed_.frameSeconds(),
                              speed_.frameSeconds() * 1000),
         theme::quiet);
  }
  ImGui::SameLine(ImGui::GetWindowWidth() - em(8));
  if (ImGui::Button("Keys")) {
    asked_ = Action::help;
  }
  ImGui::SameLine();
  if (ImGui::Button("Export…")) {
    asked_ = Action::exportAs;
  }
}

void Panel::timeline() {
  const Scene& scene = session_.scene();
  const double seconds =
      std::max(scene.loop > 0 ? session_.status.moment.seconds : session_.status.seconds, 0.0);
  // The bar doubles when time outruns it, but never under the user's hand.
  float& length = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("length"));
  if (!ImGui::IsAnyItemActive()) {
    const double least = scene.loop > 0 ? scene.loop : scene.duration;
    length =
        static_cast<float>(least * std::exp2(std::ceil(std::log2(std::max(seconds / least, 1.0)))));
  }
  auto at = static_cast<float>(seconds);
  ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - em(18.5F), em(3)));
  if (ImGui::SliderFloat("##time", &at, 0, length, "%.2f s", ImGuiSliderFlags_AlwaysClamp) &&
      !session_.recording()) {
    session_.controls.seekTo = at;
  }
}

void Panel::notices(ImVec2 stage) const {
  if (session_.notices.shown().empty() && session_.fileError.empty()) {
    return;
  }
  ImGui::SetNextWindowBgAlpha(0.92F);
  if (beginFixed("notices", {em(1), em(1)}, {std::min(em(36), stage.x - em(2)), 0},
                 ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing)) {
    if (!session_.fileError.empty()) {
      text(session_.fileError, theme::error);
      text("The last good scene runs on.", theme::quiet);
    }
    for (const Notice& notice : session_.notices.shown()) {
      constexpr std::array colors{theme::text, theme::warning, theme::error};
      text(notice.words, colors.at(static_cast<std::size_t>(notice.kind)));
    }
  }
  ImGui::End();
}

}  // namespace spindrift::ui
