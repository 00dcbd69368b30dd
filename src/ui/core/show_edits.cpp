#include "ui/core/show_edits.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "import/auto_cut.hpp"
#include "import/shows.hpp"
#include "scene/builtin.hpp"
#include "scene/files.hpp"
#include "ui/core/mappings.hpp"
#include "ui/core/saving.hpp"
#include "ui/core/show.hpp"

namespace spindrift::ui {

namespace {

constexpr double liveFadeSeconds = 2;
constexpr double timedFadeSeconds = 1;

std::vector<Cue>::iterator findCue(Scene& show, std::uint64_t cue) {
  return std::ranges::find(show.cues, cue, [](const Cue& each) { return each.id.number; });
}

/// Whether a new cue gets a time. A show of one cue is timed if that has a time of its own.
bool takesTimes(const Scene& show) {
  return show.cues.size() > 1 ? !firstWaitingCue(show) : show.cues[0].at != Cue::waits;
}

/// The song as its own document has it, wherever it has played on to.
Audio wholeSongOf(const Workspace& workspace) {
  Audio song = workspace.scene().audio;
  song.start = workspace.carriedSong ? 0 : song.start;
  return song;
}

/// Opens a new show, which takes over the edits of the scene that is `kept`.
void openNewShow(Workspace& workspace, const OpenedScene& show, const Document* kept = nullptr) {
  leaveShow(
      workspace, [&workspace, show] { workspace.open(workspace.add(show, {})); }, kept);
}

}  // namespace

void startShow(Workspace& workspace) {
  const bool takesScene = !workspace.playsShow() && !isSongFile(workspace.document().file().path());
  const std::string first =
      takesScene ? workspace.document().file().source() : std::string(songSceneName);
  openNewShow(workspace, newShow({{first, 0}}, wholeSongOf(workspace)),
              takesScene ? &workspace.document() : nullptr);
}

void makeMusicVideo(Workspace& workspace) {
  const auto work = [&workspace, song = wholeSongOf(workspace)](Task::Control& /*control*/) {
    return [&workspace, show = newShow(autoCut(song, {}), song)] { openNewShow(workspace, show); };
  };
  workspace.opening = workspace.runner.start("Cutting the show", work);
}

void cutShowAgain(Workspace& workspace) {
  Document& show = *workspace.setList.show;
  std::vector<std::string> scenes;
  for (const SetList::Entry& entry : workspace.setList.entries) {
    if (!entry.broken && isUntitled(entry.source)) {
      throw InputError("save the show first, so that its untitled scenes have files");
    }
    if (!entry.broken && std::ranges::count(scenes, entry.source) == 0) {
      scenes.push_back(entry.source);
    }
  }
  scenes.resize(scenes.size() > 1 ? scenes.size() : 0);
  const auto work = [&workspace, &show, scenes, song = show.scene().audio,
                     revision = show.revision()](Task::Control& control) {
    return [&workspace, &show, revision, cues = autoCut(song, scenes, control.reporter())] {
      if (show.revision() != revision) {
        throw InputError("the show was edited while it was being cut, so its cues are kept");
      }
      show.editOnce([&](Scene& edited) { edited.cues = cues; });
      workspace.setList.show.get() == &show ? returnToShow(workspace) : void();
    };
  };
  show.cutting = workspace.runner.start("Cutting the show", work);
}

void addCue(Workspace& workspace, const std::string& source, std::optional<double> at) {
  SetList& set = workspace.setList;
  if (!set.show) {
    return workspace.adoptShow(
        workspace.add(newShow({{source, Cue::waits, liveFadeSeconds}}, {}), {}));
  }
  const Scene& show = set.show->scene();
  if (show.cues.size() >= maxCues) {
    throw InputError("a show has at most {} cues", maxCues);
  }
  if (!at && takesTimes(show)) {
    at = snappedTime(workspace, workspace.playsShow() ? set.show->transport.seconds()
                                                      : lastStartOf(show) + lastCueSeconds);
  }
  const double fade = !at ? (show.cues.size() > 1 || show.cues[0].fade > 0 ? show.cues.back().fade
                                                                           : liveFadeSeconds)
                      : *at > 0 ? timedFadeSeconds
                                : 0;
  const Cue added{source, at.value_or(Cue::waits), fade, {uniqueNumber()}};
  std::uint64_t cue = added.id.number;
  set.show->editOnce([&](Scene& edited) {
    const auto same = std::ranges::find_if(edited.cues, [&](const Cue& each) {
      return at && std::abs(startOf(edited, &each - edited.cues.data()).value_or(Cue::waits) -
                            *at) < 0.01;
    });
    if (same == edited.cues.end()) {
      return edited.cues.push_back(added);
    }
    same->scene = source;
    cue = same->id.number;
  });
  followCues(workspace);
  selectCue(workspace, cue);
}

void addCurrentScene(Workspace& workspace) {
  addCue(workspace, workspace.document().file().source());
  SetList& set = workspace.setList;
  const std::size_t place = set.placeOf(set.selected).value_or(0);
  set.entries[place].document = workspace.current();
  set.arriveAt(place);
}

void duplicateCue(Workspace& workspace) {
  if (const std::optional<std::size_t> place =
          workspace.setList.placeOf(workspace.setList.selected)) {
    addCue(workspace, std::string(workspace.setList.entries[*place].source));
  }
}

void removeCue(Workspace& workspace, std::uint64_t cue) {
  workspace.setList.show->editOnce([&](Scene& show) {
    if (const auto found = findCue(show, cue); found != show.cues.end() && show.cues.size() > 1) {
      show.cues.erase(found);
    }
  });
}

void editCue(Workspace& workspace, std::uint64_t cue, const std::function<void(Cue&)>& change) {
  workspace.setList.show->editWith([&](Scene& show) {
    if (const auto found = findCue(show, cue); found != show.cues.end()) {
      change(*found);
    }
  });
}

/// The two exchange their places, but the times stay where they are.
void moveCue(Workspace& workspace, std::uint64_t cue, int by) {
  workspace.setList.show->editOnce([&](Scene& show) {
    const auto found = findCue(show, cue);
    if (const std::ptrdiff_t other = found - show.cues.begin() + by;
        found != show.cues.end() && other >= 0 && other < std::ssize(show.cues)) {
      std::swap(found->scene, show.cues[other].scene);
      std::swap(found->id, show.cues[other].id);
    }
  });
}

void selectCue(Workspace& workspace, std::uint64_t cue) {
  workspace.setList.selected = cue;
  workspace.setList.show->selection.focus = Focus::layer;
}

double snappedTime(const Workspace& workspace, double seconds) {
  const Scene& show = workspace.setList.show->scene();
  const Snap snap = workspace.window.snap;
  std::vector<double> times = snap == Snap::nothing
                                  ? std::vector<double>()
                                  : (snap == Snap::bars ? barTimesOf : beatTimesOf)(show.audio);
  times.push_back(0);
  const double nearest =
      std::ranges::min(times, {}, [&](double time) { return std::abs(time - seconds); });
  // Where the song has no beats, there is nothing to keep to.
  const double reach = times.size() == 1 ? 0.1 : snap == Snap::bars ? 3 : 1;
  return std::round(std::max(std::abs(nearest - seconds) < reach ? nearest : seconds, 0.0) * 100) /
         100;
}

void editSelectedCue(Workspace& workspace) {
  SetList& set = workspace.setList;
  const std::optional<std::size_t> selected = set.placeOf(set.selected);
  if (const auto place = selected ? selected : mixAtPlayhead(workspace).cue) {
    set.go(*place, startOf(set.show->scene(), *place) && takesTimes(set.show->scene())
                       ? SetList::Arrival::edit
                       : SetList::Arrival::cut);
  }
}

void returnToShow(Workspace& workspace) {
  const SetList& set = workspace.setList;
  if (workspace.playsShow()) {
    return;
  }
  Transport& transport = set.show->transport;
  const std::optional<std::size_t> place = set.placeOf(workspace.document());
  // In its cross-fade, a scene that has just been edited could hardly be seen.
  const double fade = place && set.editsCue ? set.show->scene().cues[*place].fade : 0;
  const double seconds =
      place ? std::max(workspace.showSeconds(), set.sceneStart + fade) : transport.seconds();
  const bool paused = workspace.document().transport.paused;
  workspace.document().timelineZoom.reset();
  workspace.open(set.show);
  transport.paused = paused;
  transport.endless |= firstWaitingCue(workspace.scene()).has_value();
  transport.seek(seconds);
}

std::vector<std::shared_ptr<Document>> unsavedScenesOf(const Workspace& workspace) {
  std::vector<std::shared_ptr<Document>> scenes;
  for (const SetList::Entry& entry : workspace.setList.entries) {
    const std::shared_ptr<Document> scene = entry.document.lock();
    if (scene && (scene->unsaved() || isUntitled(entry.source)) &&
        std::ranges::count(scenes, scene) == 0) {
      scenes.push_back(scene);
    }
  }
  return scenes;
}

void completeNewShow(Workspace& workspace) {
  workspace.setList.show->editOnce([&](Scene& show) {
    show.mappings = mappingsOf(workspace);
    show.audio = !show.audio.song && workspace.carriedSong ? wholeSongOf(workspace) : show.audio;
  });
}

EditedScenes editedScenesOf(const Workspace& workspace) {
  EditedScenes edited;
  for (const std::shared_ptr<Document>& document : unsavedScenesOf(workspace)) {
    const SceneFile& file = document->file();
    edited[file.source()] = {.scene = file.withoutOverrides(document->scene()),
                             .title = file.title(),
                             .text = file.knownText()};
  }
  return edited;
}

CueOpener cueOpenerOf(const Workspace& workspace) {
  std::map<std::string, OpenedCue> open;
  for (const SetList::Entry& entry : workspace.setList.entries) {
    if (const std::shared_ptr<Document> document = entry.document.lock();
        document && !open.contains(entry.source)) {
      OpenedCue& cue = open[entry.source];
      cue = {playableScene(*document, document->scene()), document->file().inputs()};
      append(cue.inputs, filesOf(cue.scene));
    }
  }
  return [open, others = spindrift::cueOpenerOf(workspace.opener)](const std::string& source) {
    return open.contains(source) ? open.at(source) : others(source);
  };
}

}  // namespace spindrift::ui
