#include "ui/core/show.hpp"

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "sound/song.hpp"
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
  const std::string& source = workspace.setList.entries[place].source;
  const auto work = [&workspace, place, source,
                     open = workspace.opener](Task::Control& control) -> Task::Finish {
    try {
      return [=, &workspace, opened = open(source, control.reporter())] {
        const std::shared_ptr<Document> already = workspace.find(source);
        workspace.setList.entries[place].document = already ? already : workspace.add(opened, open);
      };
    } catch (const std::runtime_error& error) {
      return [&workspace, place, reason = std::string(error.what())] {
        skip(workspace, place, reason);
      };
    }
  };
  workspace.setList.loading = workspace.runner.start(source, work);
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
  if (isChangeDue(workspace, elapsed) && !set.wanted() && set.entries.size() > 1 &&
      !workspace.document().take) {
    set.step(1);
  }
  workspace.notices.attempt([&] { set.loading.poll(); });
  const std::optional<std::size_t> next = set.next();
  if (!next) {
    return nullptr;
  }
  const SetList::Entry& entry = set.entries[*next];
  const Document* document = entry.document.lock().get();
  if (document == nullptr && !(set.loading.running() && set.loading.name() == entry.source)) {
    startLoading(workspace, *next);
  }
  return document;
}

void skipNextScene(Workspace& workspace, const std::string& reason) {
  skip(workspace, workspace.setList.next().value(), reason);
}

void changeToNextScene(Workspace& workspace) {
  SetList& set = workspace.setList;
  const std::size_t place = set.next().value();
  const std::shared_ptr<Document> next = set.entries[place].document.lock();
  endTake(workspace);
  if (workspace.document().unsaved() && next != workspace.current()) {
    workspace.notices.add(fmt::format("Your changes to {} are kept, but not saved yet.",
                                      workspace.document().title()));
  }
  Audio playing = workspace.scene().audio;
  if (!workspace.carriedSong) {
    workspace.carriedSongOwner = workspace.current();
  }
  workspace.carriedSong.reset();
  if (playing.song && !next->scene().audio.song) {
    playing.start += workspace.document().transport.seconds();
    playing.start = playing.start < playing.song->seconds() ? playing.start : 0;
    workspace.carriedSong = playing;
  }
  workspace.openCued(next);
  set.arriveAt(place);
  set.barsAtChange = barsSoFar(workspace);
}

}  // namespace spindrift::ui
