#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/controls.hpp"
#include "scene/count.hpp"
#include "scene/levels.hpp"
#include "ui/core/basics.hpp"
#include "ui/core/recolor.hpp"
#include "ui/panel/tabs.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

struct BasicSlider {
  Basic basic;
  const char* name;
  Spec limits;   ///< Of what can be typed.
  double reach;  ///< Of the slider, to either side of 0 if the value can be negative.
};

// clang-format off
constexpr std::array<BasicSlider, 5> basicSliders{{
  {Basic::gravity, "Gravity", {"", "px/s²", -1e6, 1e6, "Pulls the particles down, or up. It sets each layer's gravity force."}, 2500},
  {Basic::friction, "Friction", {"", "1/s", 0, 1000, "Slows the particles. It sets each layer's friction force."}, 12},
  {Basic::swirl, "Swirl", {"", "px/s²", -1e6, 1e6, "Turns the particles round the centre. It sets each layer's swirl force."}, 2500},
  {Basic::blur, "Blur", {"", "px", 0, 64, "Softens the trails. It sets trails.blur."}, 24},
  {Basic::fade, "Fade", {"", "s", 0, 30, "How long the trails last. It sets trails.fade."}, 6},
}};
// clang-format on

void countRow(Workspace& workspace) {
  const auto setCount = [&workspace](std::int64_t total) {
    workspace.defer([&workspace, total] { workspace.document().setCount(total); });
  };
  const Id id("total");
  std::int64_t count = sharedCount(workspace.scene());
  const double most = std::max(real(workspace.status.mostParticles), 10.0);
  const auto drawSlider = [&] {
    if (const auto share = slider(std::log(std::max(real(count), 1.0)) / std::log(most),
                                  ImGui::GetFrameHeight())) {
      setCount(std::llround(std::min(roundedToDigits(std::pow(most, *share), 2), most)));
    }
  };
  const bool isFixed = std::ranges::all_of(workspace.scene().layers, &Layer::fixedCount) &&
                       !workspace.scene().layers.empty();
  if (isFixed) {
    count = totalCount(workspace.scene());
  }
  ImGui::BeginDisabled(isFixed);
  sliderRow("Particles", "The count of all layers together. Type one, such as 250k or 20M.",
            drawSlider, [&] {
              if (editCount(count, 1, maxCount)) {
                setCount(count);
              }
            });
  ImGui::EndDisabled();
}

/// The slider goes as the cube, so that it is fine near 0 and still reaches far.
void basicRow(const BasicSlider& row, const EditContext& context) {
  const Id id(row.name);
  const std::optional<double> now = valueOf(row.basic, context.scene);
  const auto set = [&workspace = context.workspace, &row](double wanted) {
    workspace.defer([&workspace, &row, wanted] {
      workspace.document().editAfresh(row.name,
                                      [&](Scene& scene) { setBasic(row.basic, scene, wanted); });
    });
  };
  double value = now.value_or(0);
  const double origin = row.limits.min < 0 ? 0.5 : 0;
  const auto drawSlider = [&] {
    ImGui::BeginDisabled(!now);
    if (const auto share = slider(origin + std::cbrt(value / row.reach) * (1 - origin),
                                  ImGui::GetFrameHeight(), origin)) {
      const double signedShare = (*share - origin) / (1 - origin);
      set(std::abs(signedShare) < 0.06 ? 0
                                       : roundedToDigits(std::pow(signedShare, 3) * row.reach, 2));
    }
    ImGui::EndDisabled();
  };
  sliderRow(row.name, now ? row.limits.help : "No layer of this scene obeys forces.", drawSlider,
            [&] {
              ImGui::BeginDisabled(!now);
              if (editNumber(value, row.limits)) {
                set(value);
              }
              ImGui::EndDisabled();
            });
}

void paletteSwatches(Workspace& workspace) {
  constexpr int columns = 4;
  const Id id("palettes");
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = std::max((ImGui::GetContentRegionAvail().x + gap) / columns - gap, 1.0F);
  for (int index = 0; const Palette& palette : palettes()) {
    if (index++ % columns != 0) {
      ImGui::SameLine();
    }
    const std::string name(palette.name);
    if (ImGui::InvisibleButton(name.c_str(), {width, em(1.9F)})) {
      // Each palette starts from the same colours, so trying several loses nothing.
      workspace.defer([&workspace, &palette] {
        workspace.document().editAfresh("palette", [&](Scene& scene) { recolor(scene, palette); });
      });
    }
    named(name);
    const Box box = Box::ofItem();
    drawRamp(palette.stops, box);
    if (hoverCursor(ImGuiMouseCursor_Hand)) {
      ImGui::GetWindowDrawList()->AddRect(box.low, box.high, theme::text);
    }
    tooltip("Recolour the scene in " + name);
  }
}

}  // namespace

void sliderRow(const char* name, std::string_view help, const Body& drawSlider, const Body& drawBox,
               float nameEms) {
  const float width = ImGui::GetContentRegionAvail().x;
  const float left = ImGui::GetCursorPosX();
  label(name, theme::text);
  tooltip(help);
  ImGui::SameLine(left + em(nameEms));
  const float boxWidth = std::min(em(5.6F), width * 0.28F);
  ImGui::PushItemWidth(width - em(nameEms) - boxWidth - ImGui::GetStyle().ItemSpacing.x);
  withId("slider", drawSlider);
  ImGui::PopItemWidth();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(boxWidth);
  drawBox();
}

void playTab(const EditContext& context) {
  Workspace& workspace = context.workspace;
  if (!context.scene.description.empty()) {
    text(context.scene.description, theme::quiet);
    ImGui::Spacing();
  }
  // However many controls there are, they leave room for what is under them.
  constexpr float restEms = 20.5F;
  const std::vector<SceneControl> controls = controlsOf(context.scene);
  const float wanted = static_cast<float>(controls.size()) * controlRowHeight();
  ImGui::BeginChild("controls",
                    {0, std::min(wanted, std::max(ImGui::GetContentRegionAvail().y - em(restEms),
                                                  3 * controlRowHeight()))});
  for (std::size_t i = 0; i < controls.size(); ++i) {
    withId("controls/" + std::to_string(i), [&] { controlRow(controls, i, context); });
  }
  ImGui::EndChild();

  heading("Physics and trails");
  countRow(workspace);
  for (const BasicSlider& row : basicSliders) {
    basicRow(row, context);
  }
  heading("Palette");
  paletteSwatches(workspace);
  ImGui::Dummy({0, em(0.3F)});
  ImGui::BeginDisabled(workspace.document().comparing.running());
  bindCommand(workspace, "compare", button("Compare backends", Icon::compare, -1),
              "Runs this scene on the GPU and on the CPU, and checks that they give the same bits");
  ImGui::EndDisabled();
}

}  // namespace spindrift::ui
