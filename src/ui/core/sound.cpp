#include "ui/core/sound.hpp"

#include <algorithm>

#include "scene/audio.hpp"
#include "sound/song.hpp"
#include "ui/core/recording.hpp"

namespace spindrift::ui {

namespace {

void giveSong(Workspace& workspace, Document& document, const std::filesystem::path& file) {
  const bool shows = &document == &workspace.document();
  if (shows) {
    listenTo(workspace, std::nullopt);
    workspace.carriedSong.reset();
  }
  document.editOnce([&](Scene& scene) { setSong(scene, file); });
  for (const std::string& warning : songWarningsFor(document.scene())) {
    workspace.notices.warn(warning);
  }
  document.transport.marked.reset();
  document.transport.paused = false;
  document.transport.seek(0);
}

}  // namespace

bool followsSong(const Workspace& workspace) {
  return workspace.scene().audio.song && !workspace.live.listening();
}

CurrentSound currentSound(const Workspace& workspace) {
  const LiveInputs& live = workspace.live;
  if (followsSong(workspace)) {
    const Audio& audio = workspace.scene().audio;
    // Between frames, the song's player knows the time better than the picture.
    const double seconds = live.songPlayer() ? live.songPlayer()->position()
                                             : audio.start + workspace.elapsedSeconds();
    return {&audio.song->history(), seconds, audio.meter, audio.song->tempo()};
  }
  const AudioCapture* capture = live.capture().get();
  return capture != nullptr ? CurrentSound{&capture->history(), capture->history().end(),
                                           live.meter(), capture->tempo()}
                            : CurrentSound();
}

void chooseSong(Workspace& workspace, const std::filesystem::path& file) {
  Document& document = workspace.document();
  const auto work = [&workspace, &document, file](Task::Control& control) {
    // While the analysed song is held here, setSong() finds it and need not analyse it again.
    return [&workspace, &document, file, song = songIn(file, control.reporter())] {
      giveSong(workspace, document, file);
    };
  };
  document.songAnalysis = workspace.runner.start("Analysing " + file.filename().string(), work);
}

void keepCarriedSong(Workspace& workspace) {
  if (workspace.carriedSong) {
    workspace.document().editOnce([&](Scene& scene) { scene = workspace.scene(); });
    workspace.carriedSong.reset();
  }
}

void removeSong(Workspace& workspace) {
  if (!std::exchange(workspace.carriedSong, std::nullopt)) {
    workspace.document().editOnce([](Scene& scene) { scene.audio = {}; });
  }
}

void listenTo(Workspace& workspace, std::optional<SoundUse> source) {
  endTake(workspace);
  workspace.live.listen(source);
}

void setMeter(Workspace& workspace, const Meter& meter) {
  if (!followsSong(workspace)) {
    return workspace.live.setMeter(meter);
  }
  std::shared_ptr<Document> owner = workspace.current();
  if (workspace.carriedSong) {
    workspace.carriedSong->meter = meter;
    owner = workspace.carriedSongOwner.lock();
  }
  if (owner && owner->scene().audio.song == workspace.scene().audio.song) {
    owner->editOnce([&](Scene& scene) { scene.audio.meter = meter; });
  }
}

void tapTempo(Workspace& workspace) {
  if (!followsSong(workspace)) {
    workspace.live.startClock();
  }
  const CurrentSound sound = currentSound(workspace);
  setMeter(workspace, workspace.tapTempo.tap(sound.seconds, sound.meter));
}

void scaleTempo(Workspace& workspace, double factor) {
  Meter meter = currentSound(workspace).meter;
  meter.scale = std::clamp(meter.scale * factor, 0.125, 8.0);
  setMeter(workspace, meter);
}

}  // namespace spindrift::ui
