#include "ui/show/decks.hpp"

#include <algorithm>

namespace spindrift::ui {

namespace {

/// No transport counts this high, so a frame of a cue is never taken for one of its own.
constexpr std::uint64_t firstCueSerial = std::uint64_t{1} << 63;

}  // namespace

Decks::Decks(Hardware hardware, const Scene& scene)
    : current_(std::make_unique<Player>(std::move(hardware), scene, View{{1, 1}})) {}

void Decks::cue(Scene scene, bool onGpu) {
  if (!spare_) {
    spare_ = std::make_unique<Player>(current_->hardware(), Scene(), View{{1, 1}});
  }
  controls_ = {.serial = firstCueSerial + ++cues_,
               .requests = {.onGpu = onGpu, .scene = std::move(scene), .seekTo = 0}};
  state_ = State::cueing;
  error_.clear();
}

void Decks::crossFade(Controls outgoing, double seconds) {
  std::swap(current_, spare_);
  controls_ = std::move(outgoing);
  controls_.requests = {};
  controls_.hand.reset();
  controls_.loop.reset();
  controls_.loudspeaker.reset();
  state_ = seconds > 0 ? State::fading : State::idle;
  fadeSeconds_ = seconds;
  sinceChange_.lap();
}

double Decks::outgoingShare() const {
  const double done = std::min(sinceChange_.seconds() / fadeSeconds_, 1.0);
  return 1 - done * done * (3 - 2 * done);
}

void Decks::advance(const View& view) {
  if (!spare_) {
    return;
  }
  const std::optional<Status> status = spare_->collect(0);
  if (state_ == State::cueing && status && status->serial == controls_.serial) {
    error_ = status->error;
    state_ = !error_.empty()                            ? State::idle
             : status->newPicture && !status->preparing ? State::ready
                                                        : State::cueing;
  }
  if (fading() && sinceChange_.seconds() >= fadeSeconds_) {
    state_ = State::idle;
  }
  if (ready() && controls_.view != view) {
    controls_.requests.seekTo = 0;
    state_ = State::cueing;
  }
  if (state_ == State::cueing || fading()) {
    controls_.view = view;
    spare_->begin(controls_);
  }
}

}  // namespace spindrift::ui
