// Recording a performance into the session's scene.

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/document/session.hpp"

namespace spindrift::ui {

void Session::beginTake() {
  take_.emplace(controlsIn(scene()));
  takenSound_.reset();
  handsOff = false;
  transport.seek(0);
  transport.paused = false;
  rig.renewFeed();
  notices.tell("Recording. Press the button or P again to stop.");
  if (rig.listening()) {
    notices.attempt([&] {
      const std::filesystem::path file = newRecordingPath(document_.title());
      takenSound_ = {file, rig.ear()->startRecording(file)};
    });
  }
}

/// What was heard becomes the scene's song, and is what plays from now on.
void Session::addSoundTo(Scene& performed) {
  const std::optional<TakenSound> sound = std::exchange(takenSound_, std::nullopt);
  if (!sound || rig.ear() == nullptr) {
    return;
  }
  rig.ear()->finishRecording();
  setSong(performed, sound->file);
  // Play begins a moment after the recording does.
  const double firstTick = 1.0 / static_cast<double>(performed.tickRate);
  const double start = rig.feed()->captureTimeAt(firstTick) - firstTick - sound->from;
  performed.audio.start = std::max(std::round(start * 100) / 100, 0.0);
  performed.audio.meter = rig.meter();
  if (Meter& meter = performed.audio.meter; meter.tempo > 0) {
    const double bars = 32 * 60 / meter.tempo;  // A whole number of them at any scale.
    meter.firstBeat = std::fmod(std::fmod(meter.firstBeat - sound->from, bars) + bars, bars);
  }
  displacedBy_ = {performed.audio.file, rig.listening()};
  rig.listen(std::nullopt);
  notices.tell("Listening has stopped, to play the take's sound: " + sound->file.string());
}

void Session::toggleRecording() {
  if (!take_) {
    return beginTake();
  }
  const Take take = *std::exchange(take_, std::nullopt);
  std::optional<Scene> performed = take.performedIn(scene());
  if (!performed) {
    return;
  }
  notices.tell("The take is now part of the scene, and the work area.");
  notices.attempt([&] { addSoundTo(*performed); });
  performed->duration = std::max(performed->duration, take.seconds());
  edit(std::move(*performed));
  transport.marked.reset();
  transport.markEnd(scene(), take.seconds());
  transport.seek(0);
  handsOff = true;
}

void Session::keepPerformance() {
  const std::shared_ptr<const PointerRecording> performance = transport.performanceIn(scene());
  if (!performance) {
    return;
  }
  // The rest of a path that the scene already has stays.
  const double end = scene().pointer.path.offset.animated() ? lengthOf(scene()) : 0;
  const Take take =
      Take::of(scene(), *performance, std::max(transport.tickIn(scene()), tickAt(scene(), end)));
  if (take.full()) {
    return notices.tell("That is too long a time for a take. Record one with P.",
                        Notice::Kind::warning);
  }
  if (std::optional<Scene> performed = take.performedIn(scene())) {
    edit(std::move(*performed));
    transport.seek(transport.seconds());
  }
}

void Session::endRecording() {
  if (recording()) {
    toggleRecording();
  }
}

}  // namespace spindrift::ui
