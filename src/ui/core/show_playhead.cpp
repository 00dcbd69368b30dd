#include "ui/core/show_playhead.hpp"

#include "base/numbers.hpp"
#include "ui/core/show.hpp"

namespace spindrift::ui {

namespace {

/// They start on the frames of the show's usual rate, as in a render.
std::vector<Cue> cuesOf(const Workspace& workspace) {
  const Scene& show = workspace.setList.show->scene();
  std::vector<Cue> cues = cuesOnFrames(show, real(show.tickRate));
  if (const std::optional<std::size_t> place = workspace.setList.startedByHand()) {
    cues[*place].at = workspace.setList.sceneStart;
    cues[*place].fade = 0;
  }
  return cues;
}

}  // namespace

CueMix mixAtPlayhead(const Workspace& workspace) {
  const SetList& set = workspace.setList;
  const std::vector<Cue> cues = cuesOf(workspace);
  return mixAt(cues, set.show->transport.seconds(), [&](std::size_t place) {
    // An edit of this frame may have moved the cue, which the set list has yet to follow.
    const std::optional<std::size_t> entry = set.placeOf(cues[place].id.number);
    return !entry || !set.entries[*entry].broken;
  });
}

std::optional<CuedDocument> cuedDocumentAt(Workspace& workspace, std::optional<std::size_t> place) {
  const std::uint64_t showRevision = workspace.setList.show->revision();
  if (!place) {
    return CuedDocument{.showRevision = showRevision};
  }
  const std::shared_ptr<Document> document = documentOfCue(workspace, *place);
  return document ? std::optional(CuedDocument{workspace.setList.entries[*place].cue,
                                               cuesOf(workspace)[*place].at, document,
                                               document->revision(), showRevision})
                  : std::nullopt;
}

Scene sceneOf(const Workspace& workspace, const CuedDocument& cued) {
  const Scene& show = workspace.setList.show->scene();
  return cuedScene(
      cued.document ? playableScene(*cued.document, cued.document->scene()) : bareStageOf(show),
      show, cued.start);
}

bool ShowPlayhead::plays(const Workspace& workspace, std::optional<std::size_t> place) const {
  const Cue cue = place ? cuesOf(workspace)[*place] : Cue{.at = 0};
  return played_ && played_->cue == cue.id.number && played_->start == cue.at &&
         (!place || played_->document == workspace.setList.entries[*place].document.lock());
}

std::optional<double> ShowPlayhead::steer(Workspace& workspace) {
  followCues(workspace);
  Document& show = *workspace.setList.show;
  const CueMix mix = mixAtPlayhead(workspace);
  const bool isInPlace = plays(workspace, mix.cue);
  // Only the passing of time in play leaves the change of cue to the Mixer.
  if (!isInPlace && !seekTo_ &&
      (!played_ || show.transport.stopped() || played_->showRevision != show.revision())) {
    show.transport.seek(show.transport.seconds());
  }
  if (const std::optional<double> seconds = show.transport.takeSeek()) {
    seekTo_ = seconds;
  }
  const std::optional<CuedDocument> due =
      seekTo_ || isInPlace ? cuedDocumentAt(workspace, mix.cue) : std::nullopt;
  if (!due) {
    return std::nullopt;
  }
  played_ = due;
  workspace.setList.passTo(mix.cue.value_or(workspace.setList.entries.size() - 1));
  return std::exchange(seekTo_, std::nullopt);
}

}  // namespace spindrift::ui
