#include "ui/core/live_inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/audio.hpp"

namespace spindrift::ui {

void LiveInputs::listen(std::optional<SoundUse> use) {
  capture_ = use ? std::make_shared<AudioCapture>(use) : nullptr;
  meter_ = {};
  captureError_.clear();
  stopSong();
  restartTimeMap();
}

void LiveInputs::startClock() {
  if (!capture_) {
    capture_ = std::make_shared<AudioCapture>(std::nullopt);
    restartTimeMap();
  }
}

void LiveInputs::setMeter(const Meter& meter) {
  revision_ += std::exchange(meter_, meter) != meter ? 1 : 0;
}

void LiveInputs::openMidi() {
  if (!midi_) {
    midi_.emplace(*controllers_);
  }
}

std::vector<std::string> LiveInputs::midiPorts() const {
  return midi_ ? midi_->ports() : std::vector<std::string>();
}

std::optional<int> LiveInputs::oscPort() const {
  return osc_ ? std::optional(osc_->port()) : std::nullopt;
}

void LiveInputs::restartTimeMap() {
  timeMap_ = newTimeMap();
  ++revision_;
}

Scene LiveInputs::appliedTo(Scene scene) const {
  const bool hears = listening() || (capture_ && !scene.audio.song);
  if (hears) {
    scene.audio = {.meter = meter_};
  }
  if ((hears && followsSound(scene)) || !controllerSignalsIn(scene).empty()) {
    scene.audio.live = timeMap_;
  }
  return scene;
}

void LiveInputs::playSong(const std::optional<SceneSound>& sound, double seconds,
                          Notices& notices) {
  constexpr double farthest = 0.5;
  constexpr double retrySeconds = 1;
  if (!sound || listening()) {
    return stopSong();
  }
  const double wanted = sound->start + seconds;
  if (const std::string error = songPlayer_ ? songPlayer_->error() : ""; !error.empty()) {
    if (std::exchange(songError_, error) != error) {
      notices.warn(
          fmt::format("The sound cannot be heard: {}. The scene plays on in silence.", error));
    }
    sinceSongError_.lap();
    stopSong();
  } else if (songPlayer_ && songPlayer_->hasStarted()) {
    songError_.clear();
  }
  const bool near = songPlayer_ && songPlayer_->file() == sound->file &&
                    std::abs(songPlayer_->position() - wanted) < farthest;
  if (!near && (songError_.empty() || sinceSongError_.seconds() > retrySeconds)) {
    songPlayer_ = std::make_shared<SongPlayer>(sound->file, wanted);
  }
}

std::vector<ControlEvent> LiveInputs::update(Notices& notices) {
  constexpr double scanSeconds = 2;
  if (const std::string error = capture_ ? capture_->error() : "";
      std::exchange(captureError_, error).empty() != error.empty()) {
    error.empty() ? notices.add("Listening again.")
                  : notices.warn(fmt::format(
                        "Nothing can be heard: {}. Listening resumes by itself.", error));
  }
  if (midi_ && sinceScan_.seconds() > scanSeconds) {
    sinceScan_.lap();
    midi_->rescan();
  }
  std::vector<ControlEvent> events = controllers_->takeEvents();
  learner_.take(events, controllers_->now());
  return events;
}

}  // namespace spindrift::ui
