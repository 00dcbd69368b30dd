#include "ui/core/show.hpp"

#include "base/numbers.hpp"
#include "import/shows.hpp"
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

bool isAdvanceDue(Workspace& workspace, double elapsed) {
  SetList& set = workspace.setList;
  const ShowSettings& settings = set.show->scene().show;
  const std::int64_t bars = barsSoFar(workspace);
  set.secondsPlayed += workspace.document().transport.stopped() ? 0 : elapsed;
  if (settings.advance != Advance::byBars || bars < set.barsAtChange) {
    set.barsAtChange = bars;
  }
  return (settings.advance == Advance::bySeconds && set.secondsPlayed >= settings.every) ||
         (settings.advance == Advance::byBars && real(bars - set.barsAtChange) >= settings.every);
}

/// Asks for a cue whose time has come, or for the next one if the show advances by itself.
void startDueCue(Workspace& workspace, double elapsed) {
  // An edit is often followed by Undo or Save, which must reach the same scene.
  constexpr double graceSeconds = 3;
  SetList& set = workspace.setList;
  const std::vector<Cue>& cues = set.show->scene().cues;
  const bool advances = isAdvanceDue(workspace, elapsed);
  if (set.wanted() || set.editsCue || workspace.playsShow() || workspace.document().take ||
      workspace.window.idleSeconds <= graceSeconds) {
    return;
  }
  const CueMix mix = mixAt(cues, set.sceneStart + workspace.elapsedSeconds(),
                           [&](std::size_t place) { return !set.entries[place].broken; });
  const std::optional<std::size_t> next = set.next();
  if (mix.cue && cues[*mix.cue].at > set.sceneStart && set.placeOf(workspace.document())) {
    set.go(*mix.cue);
  } else if (advances && cues.size() > 1 && next && cues[*next].at <= set.sceneStart) {
    set.step(1);
  }
}

/// Shows a cue's scene as it stands on the timeline, and repeats the time that it has there.
void editInPlace(Workspace& workspace, std::size_t place,
                 const std::shared_ptr<Document>& document) {
  SetList& set = workspace.setList;
  const Scene& show = set.show->scene();
  const std::vector<Cue> cues = cuesOnFrames(show, real(show.tickRate));
  const double start = std::max(cues[place].at, 0.0);
  const std::optional<std::size_t> next = mixAt(cues, start, [](std::size_t) { return true; }).next;
  const double length = (next ? cues[*next].at : lengthOf(show)) - start;
  const double since = set.show->transport.seconds() - start;
  const bool paused = workspace.document().transport.paused;
  workspace.open(document);
  set.editsCue = true;
  set.sceneStart = start;
  workspace.carriedSong.reset();
  if (show.audio.song) {
    workspace.carriedSong = cuedScene({}, show, start).audio;
    workspace.carriedSongOwner = set.show;
  }
  Transport& transport = document->transport;
  transport.marked = {0, std::max(length, 1.0)};
  document->timelineZoom = {-0.02 * transport.marked->to, 1.03 * transport.marked->to};
  transport.endless = false;
  transport.paused = paused;
  transport.seek(since > 0 && since < length ? since : 0);
  workspace.window.tab = Tab::play;
}

}  // namespace

std::shared_ptr<Document> documentOfCue(Workspace& workspace, std::size_t place) {
  SetList& set = workspace.setList;
  const SetList::Entry& entry = set.entries[place];
  std::shared_ptr<Document> document = entry.document.lock();
  if (!document && !entry.broken && !set.loading.running()) {
    const auto work = [&workspace, source = entry.source,
                       open = workspace.opener](Task::Control& control) {
      OpenedScene opened = open(source, control.reporter());
      requireCueable(opened);
      return [=, &workspace, opened = std::move(opened)] {
        workspace.find(source) ? void() : void(workspace.add(opened, open));
        followCues(workspace);
      };
    };
    set.loadingSource = entry.source;
    set.loading = workspace.runner.start({}, work);
  }
  return document;
}

void skipCue(Workspace& workspace, std::size_t place, const std::string& reason) {
  SetList& set = workspace.setList;
  const std::string source = set.entries[place].source;
  const bool namesIt = isUntitled(source) || reason.find(source) != std::string::npos;
  workspace.notices.warn("Skipped " + (namesIt ? "" : source + ": ") + reason);
  for (std::size_t each = 0; each < set.entries.size(); ++each) {
    set.entries[each].source == source ? set.skip(each) : void();
  }
}

std::optional<std::size_t> upNext(const Workspace& workspace) {
  return workspace.playsShow() && !firstWaitingCue(workspace.scene())
             ? mixAtPlayhead(workspace).next
             : workspace.setList.next();
}

void followCues(Workspace& workspace) {
  SetList& set = workspace.setList;
  set.follow(set.show ? std::span(set.show->scene().cues) : std::span<const Cue>());
  for (SetList::Entry& entry : set.entries) {
    if (const std::shared_ptr<Document> document = entry.document.lock()) {
      // A cue follows its document to the file that it was saved as.
      if (const std::string& source = document->file().source(); source != entry.source) {
        set.show->amend([&](Scene& show) {
          for (Cue& cue : show.cues) {
            cue.scene = cue.scene == entry.source ? source : cue.scene;
          }
        });
        entry.source = source;
      }
    } else if (const auto open = workspace.find(entry.source); open && !isShow(open->scene())) {
      entry.document = open;
      entry.broken = entry.broken && !isUntitled(entry.source);
    }
  }
}

void updateShow(Workspace& workspace) {
  using enum SetList::Arrival;
  SetList& set = workspace.setList;
  followCues(workspace);
  set.loading.poll([&](const std::string& error) {
    if (const auto failed =
            std::ranges::find(set.entries, set.loadingSource, &SetList::Entry::source);
        failed != set.entries.end()) {
      skipCue(workspace, failed - set.entries.begin(), error);
    }
  });
  const std::optional<std::size_t> place = set.wanted();
  if (!place) {
    return;
  }
  if (set.arrival() == crossFade && workspace.playsShow() && !firstWaitingCue(workspace.scene())) {
    set.stay();
    set.selected = set.entries[*place].cue;
    return set.show->transport.seek(
        cuesOnFrames(workspace.scene(), real(workspace.scene().tickRate))[*place].at);
  }
  if ((set.arrival() == crossFade && !set.editsCue) || workspace.dialog() ||
      workspace.window.dragging) {
    return;
  }
  if (const std::shared_ptr<Document> document = documentOfCue(workspace, *place)) {
    set.arrival() == cut ? workspace.openCued(document) : editInPlace(workspace, *place, document);
    set.editsCue ? void() : document->transport.seek(0);
  }
}

const Document* prepareNextScene(Workspace& workspace, double elapsed) {
  SetList& set = workspace.setList;
  followCues(workspace);
  if (!set.show || set.editsCue) {
    return nullptr;
  }
  startDueCue(workspace, elapsed);
  const std::optional<std::size_t> next = set.next();
  return next ? documentOfCue(workspace, *next).get() : nullptr;
}

void changeToNextScene(Workspace& workspace) {
  SetList& set = workspace.setList;
  const std::shared_ptr<Document> next = set.entries[set.next().value()].document.lock();
  endTake(workspace);
  if (workspace.document().unsaved() && next != workspace.current()) {
    workspace.notices.add(fmt::format("Your changes to {} are kept, but not saved yet.",
                                      workspace.document().title()));
  }
  // The first cue of a list has no fade, which would begin its video in the dark.
  const std::vector<Cue>& cues = set.show->scene().cues;
  const std::size_t place = set.next().value();
  workspace.lastFadeSeconds = place == 0 && cues[0].fade == 0 ? cues.back().fade : cues[place].fade;
  workspace.openCued(next);
  set.barsAtChange = barsSoFar(workspace);
}

}  // namespace spindrift::ui
