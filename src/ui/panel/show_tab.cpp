#include <fmt/format.h>

#include "ui/panel/tabs.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

void sceneRow(Workspace& workspace, std::size_t index) {
  const Id id(index);
  SetList& set = workspace.setList;
  const SetList::Entry& entry = set.entries[index];
  const std::size_t count = set.entries.size();
  ImGui::AlignTextToFramePadding();
  if (ImGui::Selectable("##select", set.placeOf(workspace.document()) == index, 0,
                        {ImGui::GetContentRegionAvail().x - em(1.6F), 0})) {
    set.go(index);
  }
  named("select");
  tooltip(entry.source);
  const std::shared_ptr<Document> document = entry.document.lock();
  const bool waits = set.wanted() == index;
  drawTextIn(Box::ofItem().grown(-em(0.1F)),
             fmt::format(
                 " {}   {}{}{}", index + 1,
                 document ? document->title() : std::filesystem::path(entry.source).stem().string(),
                 document && document->unsaved() ? " (edited)" : "", waits ? "…" : ""),
             waits ? theme::keyed : theme::text);
  ImGui::SameLine();
  popup("menu", slimButton("more", Icon::more, "Move or remove"), [&] {
    if (menuItem("Move up", false, index > 0)) {
      set.swap(index, index - 1);
    }
    if (menuItem("Move down", false, index + 1 < count)) {
      set.swap(index, index + 1);
    }
    if (menuItem("Remove")) {
      set.remove(index);
    }
  });
}

void editSet(Workspace& workspace) {
  const Id id("set");
  for (std::size_t i = 0; i < workspace.setList.entries.size(); ++i) {
    sceneRow(workspace, i);
  }
  commandButton(workspace, "add-scene");
  ImGui::SameLine();
  commandButton(workspace, "add-file");
  SetTiming& set = workspace.setList.timing;
  static constexpr std::array<std::string_view, 3> ways{"by hand", "by time", "by bars"};
  labelledRow("Advance", [&] { editChoice(Choice(set.advance, ways)); });
  if (set.advance != Advance::manually) {
    const bool bars = set.advance == Advance::byBars;
    labelledRow("Every", [&] {
      editNumber(set.every, {"", bars ? "bars" : "s", 1, 3600}, bars ? Digits::whole : Digits::any);
    });
  }
  labelledRow("Cross-fade", [&] { editNumber(set.fadeSeconds, {"", "s", 0, 60}); });
}

void learnCommands(Workspace& workspace) {
  for (const Command& command : commands()) {
    if (command.remoteLabel.empty()) {
      continue;
    }
    labelledRow(command.remoteLabel, [&] { learnFor(workspace, command.id); });
  }
}

}  // namespace

void showTab(Workspace& workspace) {
  const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
  bindCommand(workspace, "previous", button("Previous", width));
  ImGui::SameLine();
  bindCommand(workspace, "next", button("Next", width));
  ImGui::SameLine();
  bindCommand(workspace, "blackout", toggle("Blackout", workspace.window.blackout, {}, width),
              "Darkens the output");
  ImGui::SameLine();
  bindCommand(workspace, "projector", toggle("Projector", workspace.window.projecting, {}, width),
              "A window with the picture alone, in which F fills the screen");
  heading("Set list");
  editSet(workspace);
  header("MIDI and OSC", false, [&] {
    workspace.live.openMidi();
    const std::vector<std::string> ports = workspace.live.midiPorts();
    for (const std::string& port : ports) {
      text("MIDI: " + port, theme::quiet);
    }
    if (ports.empty()) {
      text("No MIDI device is plugged in.", theme::quiet);
    }
    const std::optional<int> port = workspace.live.oscPort();
    text(port ? fmt::format("OSC listens on port {}.", *port)
              : "OSC is off. Start with --osc PORT for that.",
         theme::quiet);
    learnCommands(workspace);
  });
}

}  // namespace spindrift::ui
