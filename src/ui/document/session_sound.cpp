// The session's song, what it hears, and its tempo.

#include <algorithm>

#include "scene/audio.hpp"
#include "sound/song.hpp"
#include "ui/document/session.hpp"

namespace spindrift::ui {

bool Session::followsSong() const { return scene().audio.song && !rig.listening(); }

Session::Heard Session::heard() const {
  if (followsSong()) {
    const Audio& audio = scene().audio;
    // Between frames, the loudspeaker knows the time better than the picture.
    const double seconds =
        rig.loudspeaker() ? rig.loudspeaker()->position() : audio.start + transport.seconds();
    return {&audio.song->history(), seconds, audio.meter, audio.song->tempo()};
  }
  const AudioCapture* ear = rig.ear();
  return ear != nullptr ? Heard{&ear->history(), ear->history().end(), rig.meter(), ear->tempo()}
                        : Heard();
}

std::int64_t Session::bars() const {
  const Heard now = heard();
  return now.tape != nullptr ? now.tape->countOf(SignalKind::bar, now.meter, 0, now.seconds) : 0;
}

void Session::setMeter(const Meter& meter) {
  if (followsSong()) {
    editWith([&](Scene& scene) { scene.audio.meter = meter; });
  } else {
    rig.setMeter(meter);
  }
}

void Session::tapTempo() {
  if (!followsSong()) {
    rig.keepTime();
  }
  const Heard now = heard();
  setMeter(tapper_.tap(now.seconds, now.meter));
}

void Session::scaleTempo(double factor) {
  Meter meter = heard().meter;
  meter.scale = std::clamp(meter.scale * factor, 0.125, 8.0);
  setMeter(meter);
}

void Session::playSong(const std::filesystem::path& file) {
  notices.tell("Analysing " + file.filename().string() + "…");
  analysis_ = std::async(std::launch::async, [file] { return std::pair(file, songIn(file)); });
}

void Session::adoptSongOnceReady() {
  if (!analysis_.valid() ||
      analysis_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return;
  }
  notices.clear();
  notices.attempt([&] {
    const auto [file, song] = analysis_.get();
    endRecording();
    rig.listen(std::nullopt);
    endEdit();
    editWith([&, &file = file](Scene& scene) { setSong(scene, file); });
    endEdit();
    for (const std::string& warning : songWarningsFor(scene())) {
      notices.tell(warning, Notice::Kind::warning);
    }
    transport.marked.reset();
    transport.paused = false;
    transport.seek(0);
  });
}

/// The song waits for a picture that is still being sought.
void Session::keepSongInStep(const Status& news) {
  const bool waits = transport.standing() || news.progress;
  if (waits || news.lapped) {
    rig.hush();
  }
  if (!waits) {
    rig.play(scene().audio, news.seconds, notices);
  }
}

void Session::carryOn(OpenedScene opened, Document::Reopen reopen) {
  Audio& audio = opened.scene.audio;
  if (!audio.song && scene().audio.song) {
    audio = scene().audio;
    audio.start += transport.seconds();
    audio.start = audio.start < audio.song->seconds() ? audio.start : 0;
    opened.scene.loop = 0;
  }
  replaceDocument({std::move(opened), std::move(reopen)});
  transport.carryOn();
  controls.requests.skipGap = true;
}

}  // namespace spindrift::ui
