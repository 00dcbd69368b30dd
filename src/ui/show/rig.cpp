#include "ui/show/rig.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/audio.hpp"

namespace spindrift::ui {

void Rig::listen(std::optional<SoundUse> use) {
  ear_ = use ? std::make_shared<AudioCapture>(use) : nullptr;
  meter_ = {};
  earTrouble_.clear();
  hush();
  renewFeed();
}

double Rig::keepTime() {
  if (!ear_) {
    ear_ = std::make_shared<AudioCapture>(std::nullopt);
    renewFeed();
  }
  return ear_->history().end();
}

void Rig::setMeter(const Meter& meter) {
  revision_ += std::exchange(meter_, meter) != meter ? 1 : 0;
}

void Rig::wantMidi() {
  if (!midi_) {
    midi_.emplace(*desk_);
  }
}

std::vector<std::string> Rig::midiPorts() const {
  return midi_ ? midi_->ports() : std::vector<std::string>();
}

std::optional<int> Rig::oscPort() const {
  return osc_ ? std::optional(osc_->port()) : std::nullopt;
}

void Rig::renewFeed() {
  feed_ = std::make_shared<LiveTimeMap>(ear_, desk_);
  ++revision_;
}

Scene Rig::appliedTo(Scene scene) const {
  const bool hears = listening() || (ear_ && !scene.audio.song);
  if (hears) {
    scene.audio = {.meter = meter_};
  }
  if ((hears && followsSound(scene)) || !controlsIn(scene).empty()) {
    scene.audio.live = feed_;
  }
  return scene;
}

void Rig::play(const Audio& audio, double seconds, Notices& notices) {
  constexpr double farthest = 0.5;
  constexpr double retrySeconds = 1;
  const double wanted = audio.start + seconds;
  if (!audio.song || listening()) {
    return hush();
  }
  if (const std::string trouble = loudspeaker_ ? loudspeaker_->error() : ""; !trouble.empty()) {
    if (std::exchange(speakerTrouble_, trouble) != trouble) {
      notices.tell(fmt::format("The song cannot be heard: {}. It plays on in silence.", trouble),
                   Notice::Kind::warning);
    }
    sinceSpeakerTrouble_.lap();
    hush();
  } else if (loudspeaker_ && loudspeaker_->hasStarted()) {
    speakerTrouble_.clear();
  }
  const bool near = loudspeaker_ && loudspeaker_->file() == audio.file &&
                    std::abs(loudspeaker_->position() - wanted) < farthest;
  if (!near && (speakerTrouble_.empty() || sinceSpeakerTrouble_.seconds() > retrySeconds)) {
    loudspeaker_ = std::make_shared<SongPlayer>(audio.file, wanted);
  }
}

std::vector<ControlEvent> Rig::upkeep(Notices& notices) {
  constexpr double scanSeconds = 2;
  if (const std::string trouble = ear_ ? ear_->error() : "";
      std::exchange(earTrouble_, trouble).empty() != trouble.empty()) {
    trouble.empty()
        ? notices.tell("Listening again.")
        : notices.tell(
              fmt::format("Nothing can be heard: {}. Listening resumes by itself.", trouble),
              Notice::Kind::warning);
  }
  if (midi_ && sinceScan_.seconds() > scanSeconds) {
    sinceScan_.lap();
    midi_->rescan();
  }
  std::vector<ControlEvent> touched = desk_->takeEvents();
  for (const ControlEvent& touch : touched) {
    // A key that is let go is not the one that a learner waits for.
    if (touch.value > 0) {
      lastTouched_ = touch.control;
      touches_ = touches_ % 1'000'000 + 1;
    }
  }
  return touched;
}

}  // namespace spindrift::ui
