#include "ui/core/workspace.hpp"

#include <algorithm>
#include <utility>

#include "scene/audio.hpp"
#include "sound/song.hpp"
#include "ui/core/labels.hpp"
#include "ui/core/mappings.hpp"
#include "ui/core/opening.hpp"
#include "ui/core/recording.hpp"
#include "ui/core/saving.hpp"
#include "ui/core/show.hpp"

namespace spindrift::ui {

Scene playableScene(const Document& document, const Scene& scene) {
  Scene playable = document.solo.appliedTo(scene);
  if (document.editing()) {
    adoptValidDrafts(playable);
  }
  dropDrafts(playable);
  playable.controls.clear();
  return playable;
}

Workspace::Workspace(OpenedScene first, SceneOpener reopen, SceneOpener others, bool playsForEver)
    : opener(std::move(others)), playsForEver_(playsForEver) {
  for (const std::string& warning : first.warnings) {
    notices.warn(withLabels(warning));
  }
  open(add(std::move(first), std::move(reopen)));
}

std::vector<Document*> Workspace::editedDocuments() const {
  return setList.show && !playsShow() ? std::vector{current_.get(), setList.show.get()}
                                      : std::vector{current_.get()};
}

Document& Workspace::outOfDateDocument() const {
  for (Document* each : editedDocuments()) {
    if (each->hasConflict() || !each->fileError().empty()) {
      return *each;
    }
  }
  return document();
}

std::shared_ptr<Document> Workspace::find(const std::string& source) const {
  const auto found = std::ranges::find_if(documents_, [&](const auto& document) {
    return !document->discarded() && document->file().source() == source;
  });
  return found != documents_.end() ? *found : nullptr;
}

std::shared_ptr<Document> Workspace::add(OpenedScene opened, SceneOpener reopen,
                                         const std::filesystem::path& recoveryCopy) {
  return documents_.emplace_back(std::make_shared<Document>(
      std::move(opened), std::move(reopen),
      Document::Services{runner, notices, status.mostParticles}, recoveryCopy));
}

void Workspace::adoptShow(std::shared_ptr<Document> show) {
  setList = {};
  setList.show = std::move(show);
  followCues(*this);
  checkMappings(*this);
}

void Workspace::openCued(std::shared_ptr<Document> document) {
  if (current_) {
    endTake(*this);
    current_->endEdit();
    rememberWorkArea();
    carrySongTo(*document);
    setList.sceneStart = showSeconds();
  }
  if (const std::optional<std::size_t> place = setList.find(*document)) {
    setList.arriveAt(*place);
  }
  setList.editsCue = false;
  playhead = {};
  current_ = std::move(document);
  current_->transport.playCued();
  controls.requests.skipGap = true;
  searchResult.clear();
  link.startScene();
  live.restartTimeMap();
}

void Workspace::playCue(CuedDocument cued) {
  lastFadeSeconds = scene().cues[setList.placeOf(cued.cue).value_or(0)].fade;
  playhead.changeTo(std::move(cued));
  controls.requests.skipGap = true;
  link.resetSpeed();
  live.restartTimeMap();
}

/// In a set list the song plays on from where it is. Elsewhere it starts again with the new scene.
void Workspace::carrySongTo(const Document& next) {
  const bool inSet = setList.find(next).has_value();
  Audio song = scene().audio;
  Audio playedOn = song;
  playedOn.start += elapsedSeconds();
  carriedSongOwner = carriedSong ? carriedSongOwner : current_;
  carriedSong.reset();
  if (inSet) {
    const std::optional<Audio> interrupted = std::exchange(setList.interruptedSong, std::nullopt);
    const bool resumes = interrupted && !song.song && !live.listening();
    song = resumes ? *interrupted : playedOn;
    carriedSongOwner = resumes ? std::weak_ptr(setList.show) : carriedSongOwner;
  } else if (song.song && &next != setList.show.get() &&
             (playsShow() || setList.find(document()))) {
    setList.interruptedSong = playedOn;
  }
  if (song.song && !next.scene().audio.song && !isShow(next.scene()) &&
      (inSet || followsSound(next.scene()))) {
    song.start = song.start < song.song->seconds() ? song.start : 0;
    carriedSong = song;
  }
}

void Workspace::open(std::shared_ptr<Document> document) {
  const bool isNewShow = isShow(document->scene()) && document != setList.show;
  openCued(std::move(document));
  lastFadeSeconds = 0;
  if (isNewShow) {
    adoptShow(current_);
  }
  const SceneFile& file = current_->file();
  const bool builtin = file.path().empty() && !isUntitled(file.source()) && !current_->unsaved();
  Transport& transport = current_->transport;
  transport.endless = playsForEver_ || window.panelHidden || (builtin && !endOf(scene()));
  if (const auto area = settings.workAreas.find(file.path().string());
      area != settings.workAreas.end() && !transport.endless) {
    transport.marked = {area->second[0], area->second[1]};
  }
  transport.restart(scene());
  rememberFile(*this, file.path());
  suggestKeyOut(*this);
  if (playsShow()) {
    window.tab = Tab::show;
  }
  // A show that has waiting cues is a live set, and starts with its first scene.
  if (isNewShow && firstWaitingCue(scene())) {
    setList.go(0, SetList::Arrival::cut);
  }
}

void Workspace::rememberWorkArea() {
  const std::string file = document().file().path().string();
  const std::optional<TimeSpan>& marked = document().transport.marked;
  if (setList.editsCue) {
    return;
  }
  if (marked) {
    settings.workAreas[file] = {marked->from, marked->to};
  }
  std::erase_if(settings.workAreas, [&](const auto& area) {
    return (area.first == file && !marked) ||
           std::count(recent.begin(), recent.end(), area.first) == 0;
  });
}

const Scene& Workspace::scene() const {
  if (!carriedSong) {
    return document().scene();
  }
  if (std::exchange(withCarriedSongRevision_, document().revision()) != document().revision()) {
    withCarriedSong_ = document().scene();
    withCarriedSong_.loop = 0;
  }
  withCarriedSong_.audio = *carriedSong;
  return withCarriedSong_;
}

std::shared_ptr<Document> Workspace::playing() const {
  return !playsShow() ? current_ : playhead.played() ? playhead.played()->document : nullptr;
}

double Workspace::elapsedSeconds() const {
  const double seconds = document().transport.seconds();
  return playsShow() ? seconds : link.realTimeAt(seconds);
}

double Workspace::showSeconds() const {
  return elapsedSeconds() + (playsShow() ? 0 : setList.sceneStart);
}

bool Workspace::isUnderShow() const { return playsShow() || setList.placeOf(document()); }

void Workspace::editKeys(const std::function<void(KeyEditor&)>& change) {
  Document& edited = document();
  edited.editWith([&](Scene& copy) {
    edited.keys.open(copy, edited.edition(), cursor());
    change(edited.keys);
  });
}

void Workspace::runDeferred() {
  for (const std::function<void()>& action : std::exchange(deferred_, {})) {
    notices.attempt(action);
  }
}

void Workspace::update() {
  if (!dialog_ && !window.dragging) {
    opening.poll(notices.errorHandler());
  }
  if (!dialog_ && !opening.running() && !document().loading.running() && !waitingFiles.empty()) {
    const std::string path = std::move(waitingFiles.front());
    waitingFiles.pop_front();
    notices.attempt([&] { openFile(*this, path); });
  }
  updateShow(*this);
  savingSet.poll(notices.errorHandler());
  closeIdleDocuments();
  for (const std::shared_ptr<Document>& document : documents_) {
    document->update(window.typed);
  }
  rememberWorkArea();
  runner.collect();
  notices.expire();
}

void Workspace::closeIdleDocuments() {
  const CueMix mix = playsShow() ? mixAtPlayhead(*this) : CueMix();
  const auto isDue = [&](const std::shared_ptr<Document>& document) {
    return std::ranges::any_of(
        std::array{setList.next(), mix.cue, mix.outgoing, mix.next},
        [&](auto place) { return place && setList.entries[*place].document.lock() == document; });
  };
  std::erase_if(documents_, [&](const std::shared_ptr<Document>& document) {
    const bool neededInSet =
        setList.find(*document) &&
        (document->canUndo() || document->canRedo() || document->busy() || document->solo.any() ||
         (carriedSong && carriedSongOwner.lock() == document) || isDue(document));
    const std::string source = document->file().source();
    const bool onlyCopy = isUntitled(source) && !document->discarded() && setList.show &&
                          setList.show->hasCueInHistory(source);
    return !onlyCopy && document != current_ && document != setList.show && document != playing() &&
           !neededInSet && !document->isSaving() && !document->unsaved();
  });
}

}  // namespace spindrift::ui
