// The pages of the Layers tab for an overlay and for the backdrop.

#include <fmt/format.h>

#include "scene/audio.hpp"
#include "scene/backdrop.hpp"
#include "ui/panel/rows.hpp"
#include "ui/panel/tabs.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

std::string factsOf(const Asset& file) {
  const std::string size = fmt::format("{} × {} px", sizeOf(file).width, sizeOf(file).height);
  return file.video ? fmt::format("{}, {:.4g} fps, {:.1f} s, {} sound", size, file.video->rate,
                                  file.video->seconds, file.video->hasSound ? "with" : "without")
                    : size;
}

}  // namespace

void overlayPage(EditContext context) {
  context.owner = context.workspace.document().selection.itemIn(context.scene);
  if (!context.owner.overlay) {
    return;
  }
  Overlay& overlay = context.scene.overlays[*context.owner.overlay];
  label("Overlay");
  ImGui::SameLine();
  label(overlay.name, theme::accent);
  const Rows rows(overlay, context, [&](const NamedProperty& property) {
    showFontWarnings(property, overlay.artwork.text, overlay.artwork.type);
  });
  ImGui::BeginChild("overlay");
  withId("Overlay", [&] {
    // A show's overlays only lie over its scenes.
    const auto suitsShow = [](const NamedProperty& row) {
      return row.basic && row.path != "overlay.behind" && row.path != "overlay.obstacle";
    };
    isShow(context.scene) ? rows.drawWhere(suitsShow) : rows.drawTables({"overlay"});
  });
  ImGui::EndChild();
}

void backdropPage(const EditContext& context) {
  Scene& scene = context.scene;
  label("Backdrop");
  const Id id("Backdrop");
  Rows(scene, context).drawTables({"backdrop"});
  ImGui::Spacing();
  if (!scene.backdrop.file.image) {
    return text(
        "Choose a photo or a video, or drop one on the window. The particles are drawn over it.",
        theme::quiet);
  }
  text(factsOf(scene.backdrop.file), theme::quiet);
  if (const std::string notice = shortFootageNotice(scene, lengthOf(scene)); !notice.empty()) {
    text(notice + ".", theme::warning);
  }
  ImGui::Spacing();
  commandButton(context.workspace, "remove-backdrop", -1);
}

}  // namespace spindrift::ui
