#include "ui/core/show.hpp"

#include "base/numbers.hpp"
#include "ui/core/recording.hpp"
#include "ui/core/sound.hpp"

namespace spindrift::ui {

namespace {

std::int64_t barsSoFar(const Workspace& workspace) {
  const CurrentSound sound = currentSound(workspace);
  return sound.history != nullptr
             ? sound.history->countOf(SignalKind::bar, sound.meter, 0, sound.seconds)
             : 0;
}

bool isChangeDue(Workspace& workspace, double elapsed) {
  SetList& set = workspace.setList;
  const std::int64_t bars = barsSoFar(workspace);
  set.secondsPlayed += workspace.document().transport.stopped() ? 0 : elapsed;
  if (set.timing.advance != Advance::byBars || bars < set.barsAtChange) {
    set.barsAtChange = bars;
  }
  return (set.timing.advance == Advance::bySeconds && set.secondsPlayed >= set.timing.every) ||
         (set.timing.advance == Advance::byBars &&
          real(bars - set.barsAtChange) >= set.timing.every);
}

void skip(Workspace& workspace, std::size_t place, const std::string& reason) {
  const std::string& source = workspace.setList.entries[place].source;
  const bool namesIt = reason.find(source) != std::string::npos;
  workspace.notices.warn("Skipped " + (namesIt ? "" : source + ": ") + reason);
  workspace.setList.skip(place);
}

void startLoading(Workspace& workspace, std::size_t place) {
  SetList& set = workspace.setList;
  const std::string& source = set.entries[place].source;
  const auto work = [&workspace, source, open = workspace.opener](Task::Control& control) {
    return [=, &workspace, opened = open(source, control.reporter())] {
      SetList& list = workspace.setList;
      const std::shared_ptr<Document> already = workspace.find(source);
      list.entries[list.loadingPlace].document = already ? already : workspace.add(opened, open);
    };
  };
  set.loadingPlace = place;
  set.loading = workspace.runner.start({}, work);
}

}  // namespace

void addToSet(Workspace& workspace) {
  SetList& set = workspace.setList;
  set.entries.push_back({workspace.document().file().source(), workspace.current()});
  set.arriveAt(set.entries.size() - 1);
}

const Document* prepareNextScene(Workspace& workspace, double elapsed) {
  SetList& set = workspace.setList;
  if (set.entries.empty()) {
    return nullptr;
  }
  // An edit is often followed by Undo or Save, which must reach the same scene.
  constexpr double graceSeconds = 3;
  if (isChangeDue(workspace, elapsed) && !set.wanted() && set.entries.size() > 1 &&
      !workspace.document().take && workspace.window.idleSeconds > graceSeconds) {
    set.step(1);
  }
  set.loading.poll([&](const std::string& error) { skip(workspace, set.loadingPlace, error); });
  const std::optional<std::size_t> next = set.next();
  if (!next) {
    return nullptr;
  }
  const SetList::Entry& entry = set.entries[*next];
  const Document* document = entry.document.lock().get();
  if (document == nullptr && !(set.loading.running() && set.loadingPlace == next)) {
    startLoading(workspace, *next);
  }
  return document;
}

void skipNextScene(Workspace& workspace, const std::string& reason) {
  skip(workspace, workspace.setList.next().value(), reason);
}

void changeToNextScene(Workspace& workspace) {
  SetList& set = workspace.setList;
  const std::shared_ptr<Document> next = set.entries[set.next().value()].document.lock();
  endTake(workspace);
  if (workspace.document().unsaved() && next != workspace.current()) {
    workspace.notices.add(fmt::format("Your changes to {} are kept, but not saved yet.",
                                      workspace.document().title()));
  }
  workspace.openCued(next);
  set.barsAtChange = barsSoFar(workspace);
}

}  // namespace spindrift::ui
