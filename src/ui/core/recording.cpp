#include "ui/core/recording.hpp"

#include <cmath>
#include <utility>

#include "base/numbers.hpp"
#include "scene/audio.hpp"

namespace spindrift::ui {

namespace {

/// Puts the take's sound in step with its scene. Play begins a moment after the recording does.
void alignSound(Take& take, const LiveInputs& live, const Scene& scene) {
  const double firstTick = 1 / real(scene.tickRate);
  const double start = live.timeMap()->captureTimeAt(firstTick) - firstTick - take.soundBegan;
  take.sound.start = std::max(std::round(start * 100) / 100, 0.0);
  take.sound.meter = meterFrom(live.meter(), take.soundBegan);
}

/// The recorded sound becomes the scene's song, and plays from now on in place of the live source.
void addSound(Workspace& workspace, const Take& take, Scene& scene) {
  LiveInputs& live = workspace.live;
  Scene withSound{.audio = take.sound};
  loadSong(withSound);
  if (!songError(withSound).empty()) {
    withSound.audio.start = 0;  // The take ended before its first tick.
  }
  scene.audio = withSound.audio;
  scene.loop = 0;
  workspace.document().sourcesOfTakes[scene.audio.file] = live.listening().value();
  workspace.carriedSong.reset();
  live.listen(std::nullopt);
  workspace.notices.add("Listening has stopped, to play the take's sound: " + take.sound.file);
}

}  // namespace

Meter meterFrom(Meter meter, double captureSeconds) {
  if (meter.tempo > 0) {
    const double bars = 32 * 60 / meter.tempo;  // A whole number of them at any scale.
    meter.firstBeat = std::fmod(std::fmod(meter.firstBeat - captureSeconds, bars) + bars, bars);
  }
  return meter;
}

void beginTake(Workspace& workspace) {
  Document& document = workspace.document();
  Take& take = document.take.emplace(document.scene());
  document.transport.seek(0);
  document.transport.paused = false;
  workspace.window.ignoresMouse = false;
  workspace.live.restartTimeMap();
  workspace.notices.add("Recording. Press the button or P again to stop.");
  if (workspace.live.listening()) {
    const std::filesystem::path file = newRecordingPath(document.title());
    take.soundBegan = workspace.live.capture()->startRecording(file);
    take.sound.file = file.string();
  }
}

void recordFrame(Workspace& workspace) {
  std::optional<Take>& take = workspace.document().take;
  if (!take) {
    return;
  }
  const Status& status = workspace.status;
  if (status.seconds < take->seconds()) {
    return endTake(workspace);
  }
  const std::optional<Pointer>& mouse = workspace.controls.mouse;
  take->add(status.seconds, status.byMouse ? status.pointer : mouse.value_or(status.pointer),
            status.byMouse || mouse);
  take->addControls(status.seconds, *workspace.live.timeMap(), status.seconds);
  if (!take->sound.file.empty()) {
    alignSound(*take, workspace.live, workspace.scene());
  }
  if (take->full()) {
    endTake(workspace);
  }
}

void endTake(Workspace& workspace) {
  Document& document = workspace.document();
  const std::optional<Take> take = std::exchange(document.take, std::nullopt);
  if (!take) {
    return;
  }
  const bool hasSound = !take->sound.file.empty() && workspace.notices.attempt([&] {
    finishRecording(workspace.live.capture()->stopRecording().get());
  });
  std::optional<Scene> recorded = take->appliedTo(document.scene());
  if (!recorded) {
    std::error_code none;
    return void(std::filesystem::remove(take->sound.file, none));
  }
  workspace.notices.add("The take is now part of the scene, and the work area.");
  if (hasSound) {
    workspace.notices.attempt([&] { addSound(workspace, *take, *recorded); });
  }
  document.editOnce([&](Scene& scene) { scene = std::move(*recorded); });
  document.transport.marked.reset();
  document.transport.markEnd(workspace.scene(), take->seconds());
  document.transport.seek(0);
  workspace.window.ignoresMouse = true;
}

void keepMousePath(Workspace& workspace) {
  Document& document = workspace.document();
  Transport& transport = document.transport;
  const Scene& scene = workspace.scene();
  const std::shared_ptr<const PointerRecording> recording = transport.mousePathIn(scene);
  if (!recording) {
    return;
  }
  // The rest of a path that the scene already has stays.
  const double end = scene.pointer.path.offset.animated() ? lengthOf(scene) : 0;
  const Take take =
      Take::of(scene, *recording, std::max(transport.tickIn(scene), tickAt(scene, end)));
  if (take.full()) {
    return workspace.notices.warn("That is too long a time for a take. Record one with P.");
  }
  document.editOnce([&](Scene& edited) { edited = take.appliedTo(edited).value_or(edited); });
  transport.seek(transport.seconds());
}

}  // namespace spindrift::ui
