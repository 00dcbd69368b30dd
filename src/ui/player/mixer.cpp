#include "ui/player/mixer.hpp"

#include <algorithm>

#include "ui/core/show.hpp"

namespace spindrift::ui {

Mixer::Mixer(Hardware hardware, const Scene& scene)
    : current_(std::make_unique<Player>(std::move(hardware), scene, View{{1, 1}})) {}

void Mixer::followSetList(Workspace& workspace, bool held) {
  constexpr double blackoutSeconds = 0.25;
  const double elapsed = sinceFollowed_.lap();
  darkness_ += (workspace.window.blackout ? elapsed : -elapsed) / blackoutSeconds;
  darkness_ = std::clamp(darkness_, 0.0, 1.0);
  const Document* next = held ? nullptr : prepareNextScene(workspace, elapsed);
  const bool wanted = workspace.setList.wanted().has_value();
  // Cueing the scene that shows would replay it at each of its edits.
  if (next == nullptr || (!wanted && (fading() || next == &workspace.document()))) {
    return;
  }
  if (next->revision() != cuedRevision_) {
    cue(*next, workspace.status.onGpu);
  } else if (!error_.empty()) {
    cuedRevision_ = 0;
    skipNextScene(workspace, error_);
  } else if (wanted && state_ == State::ready) {
    crossFade(workspace.controls, workspace.setList.timing.fadeSeconds);
    changeToNextScene(workspace);
  }
}

void Mixer::cue(const Document& document, bool onGpu) {
  if (!spare_) {
    spare_ = std::make_unique<Player>(current_->hardware(), Scene(), View{{1, 1}});
  }
  controls_ = {.seek = uniqueNumber(),
               .requests = {.onGpu = onGpu, .scene = document.scene(), .seekTo = 0}};
  state_ = State::cueing;
  cuedRevision_ = document.revision();
  error_.clear();
}

void Mixer::crossFade(Controls outgoing, double seconds) {
  std::swap(current_, spare_);
  controls_ = std::move(outgoing);
  controls_.requests = {};
  controls_.mouse.reset();
  controls_.loop.reset();
  controls_.songPlayer.reset();
  state_ = seconds > 0 ? State::fading : State::idle;
  cuedRevision_ = 0;
  fadeSeconds_ = seconds;
  sinceChange_.lap();
}

double Mixer::outgoingShare() const {
  const double done = std::min(sinceChange_.seconds() / fadeSeconds_, 1.0);
  return 1 - done * done * (3 - 2 * done);
}

void Mixer::advance(const View& view) {
  if (!spare_) {
    return;
  }
  const std::optional<Status> status = spare_->collect(0);
  if (state_ == State::cueing && status && status->seek == controls_.seek) {
    error_ = status->error;
    state_ = !error_.empty()                            ? State::idle
             : status->newPicture && !status->waiting() ? State::ready
                                                        : State::cueing;
  }
  if (fading() && sinceChange_.seconds() >= fadeSeconds_) {
    state_ = State::idle;
  }
  if (state_ == State::ready && controls_.view != view) {
    controls_.requests.seekTo = 0;
    state_ = State::cueing;
  }
  if (state_ == State::cueing || fading()) {
    controls_.view = view;
    spare_->begin(controls_);
  }
}

}  // namespace spindrift::ui
