#include "ui/core/workspace.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "scene/audio.hpp"
#include "sound/song.hpp"
#include "ui/core/camera_moves.hpp"
#include "ui/core/files.hpp"
#include "ui/core/labels.hpp"
#include "ui/core/recording.hpp"

namespace spindrift::ui {

Workspace::Workspace(OpenedScene first, SceneOpener reopen, SceneOpener others, bool isShow)
    : opener(std::move(others)), isShow_(isShow) {
  for (const std::string& warning : first.warnings) {
    notices.warn(withLabels(warning));
  }
  open(add(std::move(first), std::move(reopen)));
}

std::shared_ptr<Document> Workspace::find(const std::string& source) const {
  const auto found = std::ranges::find_if(documents_, [&](const auto& document) {
    return !source.empty() && document->file().source() == source;
  });
  return found != documents_.end() ? *found : nullptr;
}

std::shared_ptr<Document> Workspace::add(OpenedScene opened, SceneOpener reopen,
                                         const std::filesystem::path& recoveryCopy) {
  return documents_.emplace_back(std::make_shared<Document>(
      std::move(opened), std::move(reopen),
      Document::Services{runner, notices, status.mostParticles}, recoveryCopy));
}

void Workspace::openCued(std::shared_ptr<Document> document) {
  if (current_) {
    endTake(*this);
    current_->endEdit();
    rememberWorkArea();
    carrySongTo(*document);
  }
  if (const std::optional<std::size_t> place = setList.find(*document)) {
    setList.arriveAt(*place);
  }
  current_ = std::move(document);
  current_->transport.playCued();
  controls.requests.skipGap = true;
  searchResult.clear();
  live.restartTimeMap();
}

/// In a set list the song plays on from where it is. Elsewhere it starts again with the new scene.
void Workspace::carrySongTo(const Document& next) {
  Audio song = scene().audio;
  carriedSongOwner = carriedSong ? carriedSongOwner : current_;
  carriedSong.reset();
  const bool inSet = setList.find(next).has_value();
  if (song.song && !next.scene().audio.song && (inSet || followsSound(next.scene()))) {
    song.start += inSet ? document().transport.seconds() : 0;
    song.start = song.start < song.song->seconds() ? song.start : 0;
    carriedSong = song;
  }
}

void Workspace::open(std::shared_ptr<Document> document) {
  openCued(std::move(document));
  const SceneFile& file = current_->file();
  const bool builtin = file.path().empty() && !file.source().empty() && !current_->unsaved();
  Transport& transport = current_->transport;
  transport.endless = isShow_ || window.panelHidden || (builtin && !endOf(scene()));
  if (const auto area = settings.workAreas.find(file.path().string());
      area != settings.workAreas.end() && !transport.endless) {
    transport.marked = {area->second[0], area->second[1]};
  }
  transport.restart(scene());
  rememberFile(*this, file.path());
  suggestKeyOut(*this);
}

void Workspace::rememberWorkArea() {
  const std::string file = document().file().path().string();
  const std::optional<TimeSpan>& marked = document().transport.marked;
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

Scene Workspace::shownScene() const {
  Scene shown = live.appliedTo(document().solo.appliedTo(scene()));
  if (document().editing()) {
    adoptValidDrafts(shown);
  }
  dropDrafts(shown);
  shown.controls.clear();
  return shown;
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
  closeIdleDocuments();
  for (const std::shared_ptr<Document>& document : documents_) {
    document->update(window.typed);
  }
  rememberWorkArea();
  runner.collect();
  notices.expire();
}

void Workspace::closeIdleDocuments() {
  // An entry follows its document to the file that it was saved as.
  for (SetList::Entry& entry : setList.entries) {
    const std::shared_ptr<Document> document = entry.document.lock();
    document ? void(entry.source = document->file().source())
             : void(entry.document = find(entry.source));
  }
  const std::optional<std::size_t> next = setList.next();
  std::erase_if(documents_, [&](const std::shared_ptr<Document>& document) {
    const bool neededInSet = setList.find(*document) &&
                             (document->canUndo() || document->canRedo() || document->busy() ||
                              document->solo.any() || document->file().source().empty() ||
                              (carriedSong && carriedSongOwner.lock() == document) ||
                              (next && setList.entries[*next].document.lock() == document));
    return document != current_ && !neededInSet && !document->unsaved();
  });
}

Controls& Workspace::nextControls() {
  Document& shown = document();
  if (Ingredients now{shown.revision(), carriedSong, shown.solo, live.revision()}; now != played_) {
    played_ = std::move(now);
    const Scene& sent = controls.requests.scene.emplace(shownScene());
    controls.timeMap = sent.audio.live || shown.take ? live.timeMap() : nullptr;
    const auto isMidi = [](const Signal& control) { return control.kind != SignalKind::osc; };
    if (!settings.learned.empty() ||
        (sent.audio.live && std::ranges::any_of(controllerSignalsIn(sent), isMidi))) {
      live.openMidi();
    }
  }
  const bool wasPaused = controls.paused;
  shown.transport.fillIn(scene(), controls);
  if (std::exchange(playedView_, controls.view) != controls.view || controls.paused != wasPaused ||
      controls.requests.any()) {
    ++controls.revision;
  }
  if (shown.take) {
    controls.loop.reset();
  }
  if (controls.paused || controls.requests.seekTo) {
    live.stopSong();
  }
  controls.songPlayer = live.songPlayer();
  return controls;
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
    notices.add(withLabels(status.error), Notice::Kind::error);
    transport.paused = transport.paused || status.state == PlaybackState::halted;
  }
  if (const std::optional<double> depth = status.foundDepth) {
    document().editOnce([&](Scene& edited) {
      CameraMove{cursor(), transport.stopped()}.focus(edited, *depth);
    });
    notices.add(fmt::format("The focus is now at {:.0f} px.", *depth));
  }
  if (!transport.follow(scene(), status)) {
    return;
  }
  // The song waits for a picture that is still being sought.
  const bool waits = transport.stopped() || status.progress;
  if (waits || status.looped) {
    live.stopSong();
  }
  if (!waits) {
    live.playSong(soundOf(scene()),
                  scene().loop > 0 ? std::fmod(status.seconds, scene().loop) : status.seconds,
                  notices);
  }
  recordFrame(*this);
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
