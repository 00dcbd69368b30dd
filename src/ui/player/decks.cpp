#include "ui/player/decks.hpp"

namespace spindrift::ui {

Decks::Decks(Hardware hardware, const Scene& scene)
    : current_(std::make_unique<Player>(std::move(hardware), scene, View{{1, 1}})) {}

void Decks::cue(const Workspace& workspace, Scene scene, double seconds) {
  if (!spare_) {
    spare_ = std::make_unique<Player>(current_->hardware(), Scene(), View{{1, 1}});
  }
  spareControls = {
      .seek = uniqueNumber(),
      .requests = {.onGpu = workspace.prefersGpu,
                   .scene = std::move(scene),
                   .seekTo = seconds,
                   .warmsUp = workspace.prefersGpu && !workspace.document().transport.stopped()}};
  state_ = State::cueing;
  outgoingKind_.reset();
  spareIsPaused_ = false;
  error_.clear();
}

void Decks::exchange(const PlayerControls& outgoing) {
  std::swap(current_, spare_);
  spareControls = outgoing;
  spareControls.requests = {};
  spareControls.mouse.reset();
  spareControls.loop.reset();
  spareControls.songPlayer.reset();
  state_ = State::fading;
  outgoingKind_ = PictureKind::live;
  outgoingShare = 1;
  spareIsPaused_ = false;
}

void Decks::fadeOut(const Workspace& workspace, Scene scene, double seconds, bool keepsPicture) {
  const std::optional<PictureKind> kept = keepsPicture ? outgoingKind_ : std::nullopt;
  cue(workspace, std::move(scene), seconds);
  state_ = State::fading;
  outgoingKind_ = kept;
}

void Decks::releaseSpare() {
  if (state_ != State::fading && spare_ && !spare_->busy()) {
    spare_.reset();
    state_ = State::idle;
  }
}

const ShownPicture* Decks::outgoing() const {
  return state_ == State::fading && outgoingKind_ ? &spare_->picture(*outgoingKind_) : nullptr;
}

void Decks::advance(const View& view, Notices& notices) {
  if (!spare_) {
    return;
  }
  const std::optional<Status> status = spare_->collect(0);
  if (status && !status->warning.empty()) {
    notices.warn(status->warning);
  }
  if (status && status->seek == spareControls.seek) {
    outgoingKind_ = !status->newPicture  ? outgoingKind_
                    : status->showsStill ? PictureKind::still
                                         : PictureKind::live;
    spareIsPaused_ = status->idle() && spareControls.paused && !spareControls.requests.any();
    if (state_ == State::cueing) {
      error_ = status->error;
      state_ = !error_.empty()                            ? State::idle
               : status->newPicture && !status->waiting() ? State::ready
                                                          : State::cueing;
      readySeconds_ = status->seconds;
    }
  }
  if (state_ == State::ready && spareControls.view != view) {
    spareControls.requests.seekTo = readySeconds_;
    state_ = State::cueing;
  }
  if (state_ == State::cueing || state_ == State::fading) {
    spareControls.view = view;
    spare_->begin(spareControls);
  }
}

}  // namespace spindrift::ui
