#include "ui/player/mixer.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "ui/core/show.hpp"

namespace spindrift::ui {

Mixer::Mixer(Hardware hardware, const Scene& scene)
    : current_(std::make_unique<Player>(std::move(hardware), scene, View{{1, 1}})) {}

void Mixer::followShow(Workspace& workspace, bool held) {
  const double elapsed = sinceFollowed_.lap();
  workspace.master.advance(elapsed);
  followCues(workspace);
  const SetList& set = workspace.setList;
  const bool crossFades = set.wanted() && set.arrival() == SetList::Arrival::crossFade;
  if (workspace.playsShow() && !(crossFades && firstWaitingCue(workspace.scene()))) {
    return followTimeline(workspace);
  }
  if (std::exchange(cued_, std::nullopt)) {
    state_ = State::idle;
  }
  if (state_ == State::fading) {
    outgoingShare_ = 1 - glm::smoothstep(0.0, fadeSeconds_, sinceChange_.seconds());
    state_ = outgoingShare_ > 0 ? state_ : State::idle;
  }
  // The spare holds a whole scene, whose memory later ones may need.
  if (!set.show && state_ != State::fading && spare_ && !spare_->busy()) {
    spare_.reset();
    state_ = State::idle;
    cuedRevision_ = 0;
  }
  followSetList(workspace, held ? nullptr : prepareNextScene(workspace, elapsed));
}

void Mixer::followSetList(Workspace& workspace, const Document* next) {
  const SetList& set = workspace.setList;
  const bool wanted = set.wanted() && set.arrival() == SetList::Arrival::crossFade;
  // Cueing the scene that shows would replay it at each of its edits.
  if (next == nullptr || (!wanted && (state_ == State::fading || next == &workspace.document()))) {
    return;
  }
  if (next->revision() != cuedRevision_) {
    cue(workspace, next->scene(), 0);
    cuedRevision_ = next->revision();
  } else if (!error_.empty()) {
    cuedRevision_ = 0;
    skipCue(workspace, set.next().value(), error_);
  } else if (wanted && state_ == State::ready) {
    exchangePlayers(workspace.controls);
    changeToNextScene(workspace);
    fadeSeconds_ = workspace.lastFadeSeconds;
    state_ = fadeSeconds_ > 0 ? State::fading : State::idle;
    sinceChange_.lap();
  }
}

void Mixer::followTimeline(Workspace& workspace) {
  const CueMix mix = mixAtPlayhead(workspace);
  const bool stopped = workspace.document().transport.stopped();
  const bool seeks = workspace.playhead.waits() || workspace.controls.requests.seekTo ||
                     workspace.document().transport.seekIsPending();
  if (!workspace.playhead.plays(workspace, mix.cue)) {
    state_ = state_ == State::fading ? State::idle : state_;
    return stopped || seeks ? void() : changeOnTime(workspace, mix.cue);
  }
  if (mix.share < 1) {
    return playOutgoing(workspace, mix);
  }
  state_ = state_ == State::fading ? State::idle : state_;
  const std::optional<CuedDocument> next =
      mix.next && !stopped ? cuedDocumentAt(workspace, mix.next) : std::nullopt;
  if (next && (!hasCued(*next) || cuedFor_ != next->start)) {
    cue(workspace, *next, next->start);
    lead_ = 0;
  }
}

/// A cue that is not ready in time is made ready for a little later, so that the song never waits.
void Mixer::changeOnTime(Workspace& workspace, std::optional<std::size_t> place) {
  constexpr double unnoticedDelay = 0.15;
  constexpr double longestLead = 2;
  const double now = workspace.document().transport.seconds();
  const std::optional<CuedDocument> due = cuedDocumentAt(workspace, place);
  if (!due) {
    return;
  }
  if (!hasCued(*due) || (late_ && state_ == State::ready && lead_ < longestLead)) {
    lead_ = hasCued(*due) ? std::max(2 * lead_, 0.5) : 0.25;
    cue(workspace, *due, now + lead_);
  } else if (!error_.empty() && place) {
    skipCue(workspace, *place, std::exchange(error_, {}));
  } else if (state_ != State::ready) {
    late_ = now > cuedFor_ + unnoticedDelay;
  } else if (now + 1e-6 >= cuedFor_) {
    exchangePlayers(workspace.controls);
    cued_ = workspace.playhead.played();
    followedSeek_ = workspace.controls.seek;
    state_ = mixAtPlayhead(workspace).share < 1 ? State::fading : State::idle;
    workspace.playCue(*due);
  }
}

void Mixer::playOutgoing(Workspace& workspace, const CueMix& mix) {
  const std::optional<CuedDocument> outgoing = cuedDocumentAt(workspace, mix.outgoing);
  if (!outgoing) {
    return;
  }
  const bool goesOn = state_ == State::fading && cued_ && cued_->isSameCue(*outgoing);
  if (!goesOn || followedSeek_ != workspace.controls.seek) {
    const std::optional<PictureKind> shown = goesOn ? outgoingKind_ : std::nullopt;
    cue(workspace, *outgoing, workspace.document().transport.seconds());
    outgoingKind_ = shown;
    followedSeek_ = workspace.controls.seek;
    state_ = State::fading;
  } else if (std::exchange(cued_, outgoing) != outgoing) {
    controls_.requests.scene = sceneOf(workspace, *outgoing);
  }
  controls_.paused = workspace.document().transport.stopped();
  controls_.songPlayer = workspace.controls.songPlayer;
  outgoingShare_ = 1 - mix.share;
}

void Mixer::cue(const Workspace& workspace, Scene scene, double seconds) {
  if (!spare_) {
    spare_ = std::make_unique<Player>(current_->hardware(), Scene(), View{{1, 1}});
  }
  controls_ = {
      .seek = uniqueNumber(),
      .requests = {.onGpu = workspace.prefersGpu,
                   .scene = std::move(scene),
                   .seekTo = seconds,
                   .warmsUp = workspace.prefersGpu && !workspace.document().transport.stopped()}};
  state_ = State::cueing;
  cuedRevision_ = 0;
  outgoingKind_.reset();
  spareIsIdle_ = late_ = false;
  error_.clear();
}

void Mixer::cue(const Workspace& workspace, const CuedDocument& cued, double showSeconds) {
  Scene scene = sceneOf(workspace, cued);
  const double seconds = scene.cueing.warp->sceneTimeAt(showSeconds - cued.start);
  cue(workspace, std::move(scene), seconds);
  cued_ = cued;
  cuedFor_ = showSeconds;
}

/// Edits since it was cued reach it once it plays, so a knob that keeps turning cannot hold it up.
bool Mixer::hasCued(const CuedDocument& cued) const {
  return cued_ && cued_->isSameCue(cued) &&
         (state_ == State::cueing || state_ == State::ready || !error_.empty());
}

void Mixer::exchangePlayers(const PlayerControls& outgoing) {
  std::swap(current_, spare_);
  controls_ = outgoing;
  controls_.requests = {};
  controls_.mouse.reset();
  controls_.loop.reset();
  controls_.songPlayer.reset();
  cuedRevision_ = 0;
  outgoingKind_ = PictureKind::live;
  outgoingShare_ = 1;
  spareIsIdle_ = false;
}

const ShownPicture* Mixer::outgoing() const {
  return state_ == State::fading && outgoingKind_ ? &spare_->picture(*outgoingKind_) : nullptr;
}

void Mixer::advance(const View& view, Notices& notices) {
  if (!spare_) {
    return;
  }
  const std::optional<Status> status = spare_->collect(0);
  if (status && !status->warning.empty()) {
    notices.warn(status->warning);
  }
  if (status && status->seek == controls_.seek) {
    outgoingKind_ = !status->newPicture  ? outgoingKind_
                    : status->showsStill ? PictureKind::still
                                         : PictureKind::live;
    spareIsIdle_ = cued_ && status->idle() && controls_.paused && !controls_.requests.any();
    if (state_ == State::cueing) {
      error_ = status->error;
      state_ = !error_.empty()                            ? State::idle
               : status->newPicture && !status->waiting() ? State::ready
                                                          : State::cueing;
      readySeconds_ = status->seconds;
    }
  }
  if (state_ == State::ready && controls_.view != view) {
    controls_.requests.seekTo = readySeconds_;
    state_ = State::cueing;
  }
  if (state_ == State::cueing || state_ == State::fading) {
    controls_.view = view;
    spare_->begin(controls_);
  }
}

}  // namespace spindrift::ui
