#include <fmt/format.h>

#include "import/shows.hpp"
#include "ui/core/show_edits.hpp"
#include "ui/panel/tabs.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

/// The show is not always the document that the views have a working copy of.
void changeLater(Workspace& workspace, const Cue& changed) {
  workspace.defer([&workspace, changed] {
    editCue(workspace, changed.id.number, [&](Cue& cue) { cue = changed; });
  });
}

void cueMenu(Workspace& workspace, Cue cue, std::size_t place) {
  SetList& set = workspace.setList;
  const auto item = [&](const char* name, bool enabled, const std::function<void()>& action) {
    menuItem(name, false, enabled) ? workspace.defer(action) : void();
  };
  const std::uint64_t id = cue.id.number;
  item("Edit its scene", true, [&workspace, id] {
    selectCue(workspace, id);
    editSelectedCue(workspace);
  });
  item("Play it next", !workspace.playsShow(), [&set, place] { set.standBy(place); });
  if (menuItem("Wait for a key", cue.at == Cue::waits)) {
    cue.at = cue.at == Cue::waits
                 ? (place > 0 ? lastStartOf(set.show->scene()) + lastCueSeconds : 0)
                 : Cue::waits;
    changeLater(workspace, cue);
    workspace.defer([&set] { set.show->endEdit(); });
  }
  item("Move up", place > 0, [&workspace, id] { moveCue(workspace, id, -1); });
  item("Move down", place + 1 < set.entries.size(),
       [&workspace, id] { moveCue(workspace, id, 1); });
  item("Remove", set.entries.size() > 1, [&workspace, id] { removeCue(workspace, id); });
}

void cueRow(Workspace& workspace, Cue cue, std::size_t place, float boxWidth) {
  const Id id(place);
  SetList& set = workspace.setList;
  const SetList::Entry& entry = set.entries[place];
  const bool plays = workspace.playsShow() ? workspace.playhead.played() &&
                                                 workspace.playhead.played()->cue == entry.cue
                                           : set.placeOf(workspace.document()) == place;
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  ImGui::AlignTextToFramePadding();
  if (ImGui::Selectable(
          "##select", plays, 0,
          {std::max(ImGui::GetContentRegionAvail().x - 2 * (boxWidth + gap) - em(1.6F), 1.0F),
           0})) {
    selectCue(workspace, entry.cue);
    set.go(place);
  }
  named("select");
  tooltip(
      (isUntitled(entry.source) ? "It gets a file when you save the show." : entry.source) +
      (entry.broken ? "\nIt is missing or broken, and is skipped. A click tries it again." : ""));
  const std::shared_ptr<Document> document = entry.document.lock();
  const bool waits = set.wanted() == place;
  drawTextIn(Box::ofItem().grown(-em(0.1F)),
             fmt::format(" {}   {}{}{}", place + 1, titleOf(cue),
                         document && document->unsaved() ? " (edited)" : "", waits ? "…" : ""),
             entry.broken ? theme::error
             : waits      ? theme::keyed
                          : theme::text);
  const auto box = [&](const char* name, double& seconds, double most) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(boxWidth);
    withId(name, [&] {
      editNumber(seconds, {"", "s", 0, most}) ? changeLater(workspace, cue) : void();
    });
  };
  if (cue.at == Cue::waits) {
    ImGui::SameLine();
    ImGui::Dummy({boxWidth, ImGui::GetFrameHeight()});
    drawTextIn(Box::ofItem(), place == 0 ? "  first" : "  waits", theme::quiet);
  } else {
    box("at", cue.at, maxSeconds);
  }
  box("fade", cue.fade, maxFadeSeconds);
  ImGui::SameLine();
  popup("menu", slimButton("more", Icon::more, "Edit, move or remove"),
        [&] { cueMenu(workspace, cue, place); });
}

void advanceRows(Workspace& workspace) {
  static constexpr std::array<std::string_view, 3> ways{"by hand", "by time", "by bars"};
  const std::shared_ptr<Document> show = workspace.setList.show;
  ShowSettings settings = show->scene().show;
  labelledRow("Advance", [&] { editChoice(Choice(settings.advance, ways)); });
  if (settings.advance != Advance::manually) {
    const bool bars = settings.advance == Advance::byBars;
    labelledRow("Every", [&] {
      editNumber(settings.every, {"", bars ? "bars" : "s", 1, 3600},
                 bars ? Digits::whole : Digits::any);
    });
  }
  if (settings != show->scene().show) {
    workspace.defer(
        [show, settings] { show->editWith([&](Scene& edited) { edited.show = settings; }); });
  }
  double fade = show->scene().cues.back().fade;
  labelledRow("Cross-fade", [&] {
    if (editNumber(fade, {"", "s", 0, maxFadeSeconds})) {
      workspace.defer([show, fade] {
        show->editWith([&](Scene& edited) {
          std::ranges::for_each(edited.cues, [&](Cue& cue) { cue.fade = fade; });
        });
      });
    }
    tooltip("Sets the fade of every cue.");
  });
}

void buttonPair(Workspace& workspace, std::string_view left, std::string_view right) {
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  for (const std::string_view id : {left, right}) {
    ImGui::BeginDisabled(!commandNamed(id).isEnabled(workspace));
    commandButton(workspace, id, width);
    ImGui::EndDisabled();
    id == left ? ImGui::SameLine() : void();
  }
}

}  // namespace

void cueList(Workspace& workspace) {
  const Id id("set");
  const std::shared_ptr<Document> show = workspace.setList.show;
  if (!show) {
    heading("Cues");
    text("A show is a list of scenes. Add some for a live set, or cut them to a song for a video.",
         theme::quiet);
    buttonPair(workspace, "add-scene", "add-file");
    return buttonPair(workspace, "new-show", "music-video");
  }
  heading(show->title() + (show->unsaved() ? " (edited)" : ""));
  const float boxWidth = std::floor(std::min(em(4.6F), ImGui::GetContentRegionAvail().x / 4.5F));
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, em(1)});
  const Box titles = Box::ofItem();
  const float step = boxWidth + ImGui::GetStyle().ItemSpacing.x;
  drawTextIn(titles, " Cue", theme::quiet);
  drawTextIn({{titles.high.x - em(1.2F) - 2 * step, titles.low.y}, titles.high}, "  At",
             theme::quiet);
  drawTextIn({{titles.high.x - em(1.2F) - step, titles.low.y}, titles.high}, "  Fade",
             theme::quiet);
  const std::vector<Cue>& cues = show->scene().cues;
  for (std::size_t place = 0; place < std::min(cues.size(), workspace.setList.entries.size());
       ++place) {
    cueRow(workspace, cues[place], place, boxWidth);
  }
  if (firstWaitingCue(show->scene())) {
    advanceRows(workspace);
  }
  buttonPair(workspace, workspace.playsShow() ? "edit-cue" : "add-scene", "add-file");
  buttonPair(workspace, workspace.playsShow() ? "auto-cut" : "timeline", "save-show");
}

}  // namespace spindrift::ui
