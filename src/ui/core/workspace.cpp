#include "ui/core/workspace.hpp"

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/audio.hpp"
#include "sound/song.hpp"
#include "ui/core/camera_moves.hpp"
#include "ui/core/files.hpp"
#include "ui/core/labels.hpp"
#include "ui/core/mappings.hpp"
#include "ui/core/recording.hpp"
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

std::shared_ptr<Document> Workspace::find(const std::string& source) const {
  const auto found = std::ranges::find_if(documents_, [&](const auto& document) {
    return !source.empty() && !document->discarded() && document->file().source() == source;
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
  resetSpeed();
  warp_ = {};
  live.restartTimeMap();
}

void Workspace::changeCue(CuedDocument cued) {
  lastFadeSeconds = scene().cues[setList.placeOf(cued.cue).value_or(0)].fade;
  playhead.changeTo(std::move(cued));
  controls.requests.skipGap = true;
  resetSpeed();
  live.restartTimeMap();
}

void Workspace::resend() {
  played_ = {};
  document().transport.scrub(scene(), document().transport.seconds());
}

/// In a set list the song plays on from where it is. Elsewhere it starts again with the new scene.
void Workspace::carrySongTo(const Document& next) {
  Audio song = scene().audio;
  carriedSongOwner = carriedSong ? carriedSongOwner : current_;
  carriedSong.reset();
  const bool inSet = setList.find(next).has_value();
  if (song.song && !next.scene().audio.song && !isShow(next.scene()) &&
      (inSet || followsSound(next.scene()))) {
    song.start += inSet ? elapsedSeconds() : 0;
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
  const bool builtin = file.path().empty() && !file.source().empty() && !current_->unsaved();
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
  return playsShow() ? seconds : warp_->realTimeAt(seconds);
}

double Workspace::showSeconds() const {
  return elapsedSeconds() + (playsShow() ? 0 : setList.sceneStart);
}

bool Workspace::isUnderShow() const { return playsShow() || setList.placeOf(document()); }

Scene Workspace::playedScene() const {
  Scene played = playsShow()
                     ? live.appliedTo(sceneOf(*this, playhead.played().value_or(CuedDocument())))
                     : shownScene();
  if (isUnderShow()) {
    putUnderShow(played, live.appliedTo(setList.show->scene()),
                 playsShow() ? played.cueing.start : setList.sceneStart);
  }
  played.cueing.warp = liveWarp_.value_or(played.cueing.warp);
  return played;
}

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
         document->file().source().empty() ||
         (carriedSong && carriedSongOwner.lock() == document) || isDue(document));
    return document != current_ && document != setList.show && document != playing() &&
           !neededInSet && !document->isSaving() && !document->unsaved();
  });
}

void Workspace::sendScene() {
  const CuedDocument cued = playhead.played().value_or(CuedDocument());
  Ingredients now{document().revision(),
                  carriedSong,
                  document().solo,
                  live.revision(),
                  isUnderShow() ? setList.show->revision() : 0,
                  cued.revision,
                  cued.cue,
                  liveWarp_};
  if (now == played_) {
    return;
  }
  played_ = std::move(now);
  const Scene& sent = controls.requests.scene.emplace(playedScene());
  warp_ = sent.cueing.warp;
  playedTickRate_ = sent.tickRate;
  const Scene& over = sent.cueing.show ? *sent.cueing.show : sent;
  controls.timeMap =
      sent.audio.live || over.audio.live || document().take ? live.timeMap() : nullptr;
  const auto followsMidi = [](const Scene& scene) {
    return scene.audio.live &&
           std::ranges::any_of(controllerSignalsIn(scene), [](const Signal& control) {
             return control.kind != SignalKind::osc;
           });
  };
  if (!mappingsOf(*this).empty() || followsMidi(sent) || followsMidi(over)) {
    live.openMidi();
  }
}

Controls& Workspace::nextControls() {
  Document& shown = document();
  const bool wasPaused = controls.paused;
  const std::uint64_t lastSeek = controls.seek;
  const std::optional<double> seekTo =
      playsShow() ? playhead.steer(*this) : shown.transport.takeSeek();
  shown.transport.fillIn(scene(), controls);
  if (seekTo) {
    resetSpeed();
  }
  // Until a cue's scene is open, the player goes on as it was, and its time is not followed.
  playhead.waits() ? void(controls.seek = lastSeek) : sendScene();
  if (seekTo) {
    controls.requests.seekTo =
        playsShow() ? warp_->sceneTimeAt(std::max(*seekTo - playhead.played()->start, 0.0))
                    : *seekTo;
  }
  if (playsShow()) {
    controls.mouse.reset();
    controls.requests.findCountFor.reset();
  }
  if (std::exchange(playedView_, controls.view) != controls.view || controls.paused != wasPaused ||
      controls.requests.any()) {
    ++controls.revision;
  }
  if (shown.take || playsShow()) {
    controls.loop.reset();
  }
  if (controls.paused || controls.requests.seekTo || playhead.waits()) {
    live.stopSong();
  }
  controls.songPlayer = live.songPlayer();
  return controls;
}

void Workspace::resetSpeed() {
  liveWarp_.reset();
  warpedSpeed_ = 1;
}

void Workspace::followSpeed() {
  if (std::exchange(warpedSpeed_, master.speed) != master.speed) {
    TimeWarp warp = *liveWarp_.value_or(warp_);
    warp.changeAt(sceneSeconds_, master.speed);
    liveWarp_ = Shared(std::move(warp));
  }
}

/// Turns the status's time, which is a cue's, into the show's.
void Workspace::takeShowTime() {
  const Transport& transport = document().transport;
  const double start = playhead.played() ? playhead.played()->start : 0;
  // A scene with fewer ticks than the show has frames must not pull the playhead to its own.
  const bool isInPlace = std::llround(warp_->sceneTimeAt(transport.seconds() - start) *
                                      real(playedTickRate_)) == status.tick;
  status.seconds = isInPlace && transport.stopped() ? transport.seconds()
                                                    : start + warp_->realTimeAt(status.seconds);
}

void Workspace::takeError() {
  Transport& transport = document().transport;
  const std::optional<std::size_t> place =
      playhead.played() ? setList.placeOf(playhead.played()->cue) : std::nullopt;
  if (place) {
    skipCue(*this, *place, withLabels(status.error));
    return transport.seek(transport.seconds());
  }
  notices.add(withLabels(status.error), Notice::Kind::error);
  transport.paused = transport.paused || status.state == PlaybackState::halted;
}

void Workspace::takeStatus(Status latest) {
  if (!latest.waiting() || !status.waiting()) {
    sinceOnTime_.lap();
  }
  status = std::move(latest);
  if (!status.warning.empty()) {
    notices.warn(status.warning);
  }
  Transport& transport = document().transport;
  if (!status.error.empty()) {
    takeError();
  }
  if (const std::optional<double> depth = status.foundDepth) {
    document().editOnce([&](Scene& edited) {
      CameraMove{cursor(), transport.stopped()}.focus(edited, *depth);
    });
    notices.add(fmt::format("The focus is now at {:.0f} px.", *depth));
  }
  const double sceneSeconds = status.seconds;
  if (playsShow()) {
    takeShowTime();
  }
  if (!transport.follow(scene(), status)) {
    return;
  }
  sceneSeconds_ = sceneSeconds;
  if (status.looped) {
    resetSpeed();
    warp_ = {};
  }
  // The song waits for a picture that is still being sought.
  const bool waits = transport.stopped() || status.progress;
  if (waits || status.looped) {
    live.stopSong();
  }
  if (!waits) {
    const double seconds = elapsedSeconds();
    live.playSong(soundOf(scene()), scene().loop > 0 ? std::fmod(seconds, scene().loop) : seconds,
                  notices);
    followSpeed();
  }
  recordFrame(*this);
  recordSetFrame(*this);
  if (playsShow() && !waits && !transport.endless &&
      status.seconds >= transport.workArea(scene()).to) {
    transport.restart(scene());
  }
  if (status.foundCount) {
    takeSearchResult(*status.foundCount);
  }
}

void Workspace::takeSearchResult(std::int64_t count) {
  if (count == 0) {
    return notices.warn(searchResult = "Not even a few particles hold that rate at this size.");
  }
  document().setCount(std::min(count, status.mostParticles));
  searchResult = fmt::format("{} particles hold that rate here, on the {}, and are now the count.",
                             formatCount(count), status.onGpu ? "GPU" : "CPU");
  notices.add(searchResult);
}

}  // namespace spindrift::ui
