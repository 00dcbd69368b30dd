#include "ui/player/timeline_mixer.hpp"

#include <algorithm>

#include "ui/core/show.hpp"

namespace spindrift::ui {

void TimelineMixer::follow(Workspace& workspace, Decks& decks) {
  const CueMix mix = mixAtPlayhead(workspace);
  const bool stopped = workspace.document().transport.stopped();
  const bool seeks = workspace.playhead.waits() || workspace.controls.requests.seekTo ||
                     workspace.document().transport.seekIsPending();
  if (!workspace.playhead.plays(workspace, mix.cue)) {
    decks.endFade();
    return stopped || seeks ? void() : changeOnTime(workspace, decks, mix.cue);
  }
  if (mix.share < 1) {
    return playOutgoing(workspace, decks, mix);
  }
  decks.endFade();
  const std::optional<CuedDocument> next =
      mix.next && !stopped ? cuedDocumentAt(workspace, mix.next) : std::nullopt;
  if (next && (!hasCued(decks, *next) || cuedFor_ != next->start)) {
    cue(workspace, decks, *next, next->start);
    lead_ = 0;
  }
}

/// A cue that is not ready in time is made ready for a little later, so that the song never waits.
void TimelineMixer::changeOnTime(Workspace& workspace, Decks& decks,
                                 std::optional<std::size_t> place) {
  constexpr double unnoticedDelay = 0.15;
  constexpr double longestLead = 2;
  const double now = workspace.document().transport.seconds();
  const std::optional<CuedDocument> due = cuedDocumentAt(workspace, place);
  if (!due) {
    return;
  }
  const bool ready = decks.state() == Decks::State::ready;
  if (!hasCued(decks, *due) || (late_ && ready && lead_ < longestLead)) {
    lead_ = hasCued(decks, *due) ? std::max(2 * lead_, 0.5) : 0.25;
    cue(workspace, decks, *due, now + lead_);
  } else if (!decks.error().empty() && place) {
    skipCue(workspace, *place, decks.takeError());
  } else if (!ready) {
    late_ = now > cuedFor_ + unnoticedDelay;
  } else if (now + 1e-6 >= cuedFor_) {
    decks.exchange(workspace.controls);
    cued_ = workspace.playhead.played();
    followedSeek_ = workspace.controls.seek;
    mixAtPlayhead(workspace).share < 1 ? void() : decks.endFade();
    workspace.playCue(*due);
  }
}

void TimelineMixer::playOutgoing(Workspace& workspace, Decks& decks, const CueMix& mix) {
  const std::optional<CuedDocument> outgoing = cuedDocumentAt(workspace, mix.outgoing);
  if (!outgoing) {
    return;
  }
  const Transport& transport = workspace.document().transport;
  const bool goesOn = decks.state() == Decks::State::fading && cued_ && cued_->isSameCue(*outgoing);
  if (!goesOn || followedSeek_ != workspace.controls.seek) {
    Scene scene = sceneOf(workspace, *outgoing);
    const double seconds = scene.cueing.warp->sceneTimeAt(transport.seconds() - outgoing->start);
    decks.fadeOut(workspace, std::move(scene), seconds, goesOn);
    followedSeek_ = workspace.controls.seek;
  } else if (cued_ != outgoing) {
    decks.spareControls.requests.scene = sceneOf(workspace, *outgoing);
  }
  cued_ = outgoing;
  decks.spareControls.paused = transport.stopped();
  decks.spareControls.songPlayer = workspace.controls.songPlayer;
  decks.outgoingShare = 1 - mix.share;
}

void TimelineMixer::cue(const Workspace& workspace, Decks& decks, const CuedDocument& cued,
                        double showSeconds) {
  Scene scene = sceneOf(workspace, cued);
  const double seconds = scene.cueing.warp->sceneTimeAt(showSeconds - cued.start);
  decks.cue(workspace, std::move(scene), seconds);
  cued_ = cued;
  cuedFor_ = showSeconds;
  late_ = false;
}

/// Edits since it was cued reach it once it plays, so a knob that keeps turning cannot hold it up.
bool TimelineMixer::hasCued(const Decks& decks, const CuedDocument& cued) const {
  using enum Decks::State;
  return cued_ && cued_->isSameCue(cued) &&
         (decks.state() == cueing || decks.state() == ready || !decks.error().empty());
}

}  // namespace spindrift::ui
