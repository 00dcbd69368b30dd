#include "ui/player/mixer.hpp"

#include <glm/common.hpp>

#include "ui/core/show.hpp"

namespace spindrift::ui {

void Mixer::followShow(Workspace& workspace, bool held) {
  const double elapsed = sinceFollowed_.lap();
  workspace.master.advance(elapsed);
  followCues(workspace);
  const SetList& set = workspace.setList;
  const bool crossFades = set.wanted() && set.arrival() == SetList::Arrival::crossFade;
  if (workspace.playsShow() && !(crossFades && firstWaitingCue(workspace.scene()))) {
    cuedRevision_ = 0;
    return timeline_.follow(workspace, decks);
  }
  if (std::exchange(timeline_, {}).usesSpare()) {
    decks.stopSpare();
  }
  if (decks.state() == Decks::State::fading) {
    decks.outgoingShare = 1 - glm::smoothstep(0.0, fadeSeconds_, sinceChange_.seconds());
    decks.outgoingShare > 0 ? void() : decks.endFade();
  }
  // The spare holds a whole scene, whose memory later ones may need.
  if (!set.show) {
    decks.releaseSpare();
    cuedRevision_ = 0;
  }
  followSetList(workspace, held ? nullptr : prepareNextScene(workspace, elapsed));
}

void Mixer::followSetList(Workspace& workspace, const Document* next) {
  const SetList& set = workspace.setList;
  const bool wanted = set.wanted() && set.arrival() == SetList::Arrival::crossFade;
  const bool fading = decks.state() == Decks::State::fading;
  // Cueing the scene that shows would replay it at each of its edits.
  if (next == nullptr || (!wanted && (fading || next == &workspace.document()))) {
    return;
  }
  if (next->revision() != cuedRevision_) {
    decks.cue(workspace, next->scene(), 0);
    cuedRevision_ = next->revision();
  } else if (!decks.error().empty()) {
    cuedRevision_ = 0;
    skipCue(workspace, set.next().value(), decks.takeError());
  } else if (wanted && decks.state() == Decks::State::ready) {
    cuedRevision_ = 0;
    decks.exchange(workspace.controls);
    changeToNextScene(workspace);
    fadeSeconds_ = workspace.lastFadeSeconds;
    fadeSeconds_ > 0 ? void() : decks.endFade();
    sinceChange_.lap();
  }
}

}  // namespace spindrift::ui
