#include "ui/core/player_link.hpp"

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/audio.hpp"
#include "ui/core/camera_moves.hpp"
#include "ui/core/labels.hpp"
#include "ui/core/mappings.hpp"
#include "ui/core/recording.hpp"
#include "ui/core/show.hpp"

namespace spindrift::ui {

Scene PlayerLink::playedScene() const {
  Scene played = workspace_.playsShow()
                     ? workspace_.live.appliedTo(sceneOf(
                           workspace_, workspace_.playhead.played().value_or(CuedDocument())))
                     : workspace_.shownScene();
  if (workspace_.isUnderShow()) {
    putUnderShow(played, workspace_.live.appliedTo(workspace_.setList.show->scene()),
                 workspace_.playsShow() ? played.cueing.start : workspace_.setList.sceneStart);
  }
  played.cueing.warp = liveWarp_.value_or(played.cueing.warp);
  return played;
}

void PlayerLink::sendScene() {
  PlayerControls& controls = workspace_.controls;
  const CuedDocument cued = workspace_.playhead.played().value_or(CuedDocument());
  Ingredients now{workspace_.document().revision(),
                  workspace_.carriedSong,
                  workspace_.document().solo,
                  workspace_.live.revision(),
                  workspace_.isUnderShow() ? workspace_.setList.show->revision() : 0,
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
  controls.timeMap = sent.audio.live || over.audio.live || workspace_.document().take
                         ? workspace_.live.timeMap()
                         : nullptr;
  const auto followsMidi = [](const Scene& scene) {
    return scene.audio.live &&
           std::ranges::any_of(controllerSignalsIn(scene), [](const Signal& control) {
             return control.kind != SignalKind::osc;
           });
  };
  if (!mappingsOf(workspace_).empty() || followsMidi(sent) || followsMidi(over)) {
    workspace_.live.openMidi();
  }
}

PlayerControls& PlayerLink::nextControls() {
  PlayerControls& controls = workspace_.controls;
  Document& shown = workspace_.document();
  const bool wasPaused = controls.paused;
  const std::uint64_t lastSeek = controls.seek;
  const std::optional<double> seekTo =
      workspace_.playsShow() ? workspace_.playhead.steer(workspace_) : shown.transport.takeSeek();
  shown.transport.fillIn(workspace_.scene(), controls);
  if (seekTo) {
    resetSpeed();
  }
  // Until a cue's scene is open, the player goes on as it was, and its time is not followed.
  workspace_.playhead.waits() ? void(controls.seek = lastSeek) : sendScene();
  if (seekTo) {
    controls.requests.seekTo =
        workspace_.playsShow()
            ? warp_->sceneTimeAt(std::max(*seekTo - workspace_.playhead.played()->start, 0.0))
            : *seekTo;
  }
  if (workspace_.playsShow()) {
    controls.mouse.reset();
    controls.requests.findCountFor.reset();
  }
  if (std::exchange(playedView_, controls.view) != controls.view || controls.paused != wasPaused ||
      controls.requests.any()) {
    ++controls.revision;
  }
  if (shown.take || workspace_.playsShow()) {
    controls.loop.reset();
  }
  if (controls.paused || controls.requests.seekTo || workspace_.playhead.waits()) {
    workspace_.live.stopSong();
  }
  controls.songPlayer = workspace_.live.songPlayer();
  return controls;
}

void PlayerLink::resetSpeed() {
  liveWarp_.reset();
  warpedSpeed_ = 1;
}

void PlayerLink::startScene() {
  resetSpeed();
  warp_ = {};
}

void PlayerLink::followSpeed() {
  if (std::exchange(warpedSpeed_, workspace_.master.speed) != workspace_.master.speed) {
    TimeWarp warp = *liveWarp_.value_or(warp_);
    warp.changeAt(sceneSeconds_, workspace_.master.speed);
    liveWarp_ = Shared(std::move(warp));
  }
}

/// Turns the status's time, which is a cue's, into the show's.
void PlayerLink::takeShowTime() {
  Status& status = workspace_.status;
  const Transport& transport = workspace_.document().transport;
  const double start = workspace_.playhead.played() ? workspace_.playhead.played()->start : 0;
  // A scene with fewer ticks than the show has frames must not pull the playhead to its own.
  const bool isInPlace = std::llround(warp_->sceneTimeAt(transport.seconds() - start) *
                                      real(playedTickRate_)) == status.tick;
  status.seconds = isInPlace && transport.stopped() ? transport.seconds()
                                                    : start + warp_->realTimeAt(status.seconds);
}

void PlayerLink::takeError() {
  const Status& status = workspace_.status;
  Transport& transport = workspace_.document().transport;
  const std::optional<std::size_t> place =
      workspace_.playhead.played() ? workspace_.setList.placeOf(workspace_.playhead.played()->cue)
                                   : std::nullopt;
  if (place) {
    skipCue(workspace_, *place, withLabels(status.error));
    return transport.seek(transport.seconds());
  }
  workspace_.notices.add(withLabels(status.error), Notice::Kind::error);
  transport.paused = transport.paused || status.state == PlaybackState::halted;
}

void PlayerLink::takeStatus(Status latest) {
  Status& status = workspace_.status;
  if (!latest.waiting() || !status.waiting()) {
    sinceOnTime_.lap();
  }
  status = std::move(latest);
  if (!status.warning.empty()) {
    workspace_.notices.warn(status.warning);
  }
  Transport& transport = workspace_.document().transport;
  if (!status.error.empty()) {
    takeError();
  }
  if (const std::optional<double> depth = status.foundDepth) {
    workspace_.document().editOnce([&](Scene& edited) {
      CameraMove{workspace_.cursor(), transport.stopped()}.focus(edited, *depth);
    });
    workspace_.notices.add(fmt::format("The focus is now at {:.0f} px.", *depth));
  }
  const double sceneSeconds = status.seconds;
  if (workspace_.playsShow()) {
    takeShowTime();
  }
  if (!transport.follow(workspace_.scene(), status)) {
    return;
  }
  sceneSeconds_ = sceneSeconds;
  if (status.looped) {
    startScene();
  }
  // The song waits for a picture that is still being sought.
  const bool waits = transport.stopped() || status.progress;
  if (waits || status.looped) {
    workspace_.live.stopSong();
  }
  if (!waits) {
    const double seconds = workspace_.elapsedSeconds();
    workspace_.live.playSong(
        soundOf(workspace_.scene()),
        workspace_.scene().loop > 0 ? std::fmod(seconds, workspace_.scene().loop) : seconds,
        workspace_.notices);
    followSpeed();
  }
  recordFrame(workspace_);
  recordSetFrame(workspace_);
  if (workspace_.playsShow() && !waits && !transport.endless &&
      status.seconds >= transport.workArea(workspace_.scene()).to) {
    transport.restart(workspace_.scene());
  }
  if (status.foundCount) {
    takeSearchResult(*status.foundCount);
  }
}

void PlayerLink::takeSearchResult(std::int64_t count) {
  const Status& status = workspace_.status;
  if (count == 0) {
    return workspace_.notices.warn(
        workspace_.searchResult =
            fmt::format("At {}×{}, not even a few particles hold that rate.",
                        workspace_.controls.view.size.width, workspace_.controls.view.size.height));
  }
  workspace_.document().setCount(std::min(count, status.mostParticles));
  workspace_.searchResult =
      fmt::format("{} particles hold that rate here, on the {}, and are now the count.",
                  formatCount(count), status.onGpu ? "GPU" : "CPU");
  workspace_.notices.add(workspace_.searchResult);
}

void PlayerLink::resend() {
  played_ = {};
  Transport& transport = workspace_.document().transport;
  transport.scrub(workspace_.scene(), transport.seconds());
}

}  // namespace spindrift::ui
