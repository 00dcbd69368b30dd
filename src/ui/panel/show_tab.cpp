#include "import/shows.hpp"
#include "ui/core/show.hpp"
#include "ui/panel/rows.hpp"
#include "ui/panel/tabs.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

void stageButtons(Workspace& workspace) {
  const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
  bindCommand(workspace, "previous", button("Previous", width));
  ImGui::SameLine();
  bindCommand(workspace, "next", button("Next", width));
  ImGui::SameLine();
  bindCommand(workspace, "blackout", toggle("Blackout", workspace.master.blackout, {}, width),
              "Darkens the output");
  ImGui::SameLine();
  bindCommand(workspace, "projector", toggle("Projector", workspace.window.projecting, {}, width),
              "A window with the picture alone, in which F fills the screen");
}

void masterFaders(Master& master) {
  constexpr float nameEms = 5.2F;
  const Id id("master");
  withId("brightness", [&] {
    sliderRow(
        "Brightness", "Dims the output, whatever plays. It is no edit, and is not exported.",
        [&] {
          master.brightness = roundedForDrag(
              slider(master.brightness, ImGui::GetFrameHeight()).value_or(master.brightness),
              0.001);
        },
        [&] {
          editNumber(master.brightness, {"", "", 0, 1});
        },
        nameEms);
  });
  withId("speed", [&] {
    sliderRow(
        "Speed",
        "Slows or hurries the particles, and not the song. It is no edit, and is not exported.",
        [&] {
          if (const auto share = slider(master.speedShare(), ImGui::GetFrameHeight(), 0.5)) {
            master.setSpeedShare(*share);
          }
        },
        [&] {
          editNumber(master.speed, {"", "×", 1 / Master::widestSpeed, Master::widestSpeed});
        },
        nameEms);
  });
}

/// The picture goes to the background list, so that the panel's cached drawing stays valid.
void nextScene(Workspace& workspace, const Texture* picture) {
  std::string title;
  if (const std::optional<std::size_t> place = upNext(workspace)) {
    title =
        fmt::format("{}   {}", *place + 1, titleOf(workspace.setList.show->scene().cues[*place]));
  }
  const float width = std::floor(ImGui::GetContentRegionAvail().x * 0.52F);
  ImGui::Dummy({width, std::floor(width * 9 / 16)});
  const Box box = Box::ofItem();
  ImGui::GetWindowDrawList()->AddRectFilled(box.low, box.high, theme::well);
  named(picture != nullptr ? "next preview" : "no preview");
  tooltip("The next scene. The projector does not show it.");
  workspace.window.previewsNext = !title.empty() && ImGui::IsItemVisible() && !workspace.dialog();
  if (picture != nullptr) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(ImGui::GetWindowDrawList()->GetClipRectMin(),
                      ImGui::GetWindowDrawList()->GetClipRectMax());
    drawImage(list, picture->id(), box);
    list.PopClipRect();
  }
  ImGui::SameLine();
  ImGui::BeginGroup();
  text("Up next", theme::quiet);
  text(title.empty() ? "Nothing" : title);
  ImGui::SetCursorScreenPos(
      {ImGui::GetCursorScreenPos().x,
       std::max(box.high.y - ImGui::GetFrameHeight(), ImGui::GetCursorScreenPos().y)});
  bindCommand(workspace, "record-set",
              toggle(workspace.setRecorder ? "Stop recording" : "Record the set",
                     workspace.setRecorder.has_value(), {}, -1),
              "Saves the sound, the scenes and every move as a show, to render afterwards");
  ImGui::EndGroup();
}

}  // namespace

void showTab(Workspace& workspace, const Texture* next) {
  stageButtons(workspace);
  masterFaders(workspace.master);
  nextScene(workspace, next);
  cueList(workspace);
  header("MIDI and OSC", false, [&] { remoteControls(workspace); });
}

void overlaysTab(const EditContext& context) {
  if (context.scene.overlays.empty()) {
    text("A title or a logo lies over all of the show's scenes.", theme::quiet);
    bindCommand(context.workspace, "text-overlay", button("Add a title"));
    ImGui::SameLine();
    return bindCommand(context.workspace, "image-overlay", button("Add an image…"));
  }
  context.workspace.document().selection.shown = Focus::overlay;
  overlayPage(context);
}

void frameTab(const EditContext& context) {
  const Rows rows(context.scene, context);
  heading("Frame");
  rows.drawWhere([](const NamedProperty& row) {
    return row.path.starts_with("scene.") && isKeyOfShow(keyOf(row.path));
  });
  frameShapeRow(context.scene);
  heading("All scenes");
  rows.drawTables({"show"});
}

}  // namespace spindrift::ui
