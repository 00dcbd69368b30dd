#include "ui/panel/show_tab.hpp"

#include <fmt/format.h>

#include "ui/panel/field_rows.hpp"
#include "ui/show/remote.hpp"

namespace spindrift::ui {

namespace {

void sceneRow(Show& show, std::size_t index) {
  const Id id(index);
  const std::size_t count = show.set.scenes.size();
  ImGui::AlignTextToFramePadding();
  if (ImGui::Selectable("##select", show.current() == index, 0,
                        {ImGui::GetContentRegionAvail().x - em(1.6F), 0})) {
    show.go(index);
  }
  named("select");
  tooltip(show.set.scenes[index]);
  const bool waits = show.wanted() == index;
  drawTextIn(
      Box::ofItem().grown(-em(0.1F)),
      fmt::format(" {}   {}{}", index + 1,
                  std::filesystem::path(show.set.scenes[index]).stem().string(), waits ? "…" : ""),
      waits ? theme::keyed : theme::text);
  ImGui::SameLine();
  popup("menu", slimButton("more", Icon::more, "Move or remove"), [&] {
    if (menuItem("Move up", false, index > 0)) {
      show.move(index, index - 1);
    }
    if (menuItem("Move down", false, index + 1 < count)) {
      show.move(index, index + 1);
    }
    if (menuItem("Remove")) {
      show.remove(index);
    }
  });
}

void editSet(Show& show, Asked& asked) {
  const Id id("set");
  for (std::size_t i = 0; i < show.set.scenes.size(); ++i) {
    sceneRow(show, i);
  }
  if (button("Add this scene")) {
    show.addCurrent();
  }
  ImGui::SameLine();
  asked.action = button("Add a file…") ? Action::addToSet : asked.action;
  SetList& set = show.set;
  static constexpr std::array<std::string_view, 3> ways{"by hand", "by time", "by bars"};
  labelledRow("Advance", [&] { editChoice(Choice(set.advance, ways)); });
  if (set.advance != Advance::byHand) {
    const bool bars = set.advance == Advance::byBars;
    labelledRow("Every", [&] {
      editNumber(set.every, {"", bars ? "bars" : "s", 1, 3600}, bars ? Digits::whole : Digits::any);
    });
  }
  labelledRow("Cross-fade", [&] { editNumber(set.fadeSeconds, {"", "s", 0, 60}); });
}

void learnActions(Session& session) {
  std::map<std::string, std::string>& learned = session.settings.learned;
  for (const RemoteAction& remote : remoteActions()) {
    labelledRow(remote.label, [&] {
      if (const std::optional<Control> control = learnButton(session.rig)) {
        std::erase_if(learned, [&](const auto& entry) { return entry.second == nameOf(*control); });
        learned[remote.name] = nameOf(*control);
      }
      if (learned.contains(remote.name)) {
        ImGui::SameLine();
        if (wordsButton("forget", learned[remote.name], {-1, 0})) {
          learned.erase(remote.name);
        }
        tooltip("Click to forget it.");
      }
    });
  }
}

}  // namespace

void showTab(Show& show, Session& session, Asked& asked) {
  const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
  for (const auto& [name, action, on, help] :
       {std::tuple("Previous", Action::previousInSet, false, "The scene before (Page Up)"),
        {"Next", Action::nextInSet, false, "The next scene (Page Down)"},
        {"Blackout", Action::blackout, show.blackout, "Darkens the output (B)"},
        {"Projector", Action::projector, session.projecting,
         "A window with the picture alone (Ctrl+P). F there fills its screen."}}) {
    const bool steps = action == Action::previousInSet || action == Action::nextInSet;
    asked.action =
        (steps ? button(name, width) : toggle(name, on, {}, width)) ? action : asked.action;
    tooltip(help);
    ImGui::SameLine();
  }
  ImGui::NewLine();
  heading("Set list");
  editSet(show, asked);
  header("MIDI and OSC", false, [&] {
    session.rig.wantMidi();
    const std::vector<std::string> ports = session.rig.midiPorts();
    for (const std::string& port : ports) {
      text("MIDI: " + port, theme::quiet);
    }
    if (ports.empty()) {
      text("No MIDI device is plugged in.", theme::quiet);
    }
    const std::optional<int> port = session.rig.oscPort();
    text(port ? fmt::format("OSC listens on port {}.", *port)
              : "OSC is off. Start with --osc PORT for that.",
         theme::quiet);
    learnActions(session);
  });
}

}  // namespace spindrift::ui
