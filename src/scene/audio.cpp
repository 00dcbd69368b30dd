#include "scene/audio.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "sound/song.hpp"

namespace spindrift {

namespace {

/// The times at which the count of beats passes each multiple of `beatsApart`.
std::vector<double> timesOfEvery(int beatsApart, const Audio& audio) {
  std::vector<double> times;
  if (!audio.song) {
    return times;
  }
  const Meter& meter = audio.meter;
  const double step = beatsApart / meter.scale;
  if (meter.tempo > 0) {
    const double period = step * 60 / meter.tempo;
    const double first = std::fmod(meter.firstBeat, period);
    for (int count = 0; first + count * period < audio.song->seconds(); ++count) {
      times.push_back(first + count * period - audio.start);
    }
  }
  const std::vector<double>& beats = audio.song->beats();
  for (int count = 0; meter.tempo == 0 && count * step + 1 <= real(beats.size()); ++count) {
    const auto before = static_cast<std::size_t>(count * step);
    times.push_back(std::lerp(beats[before], beats[std::min(before + 1, beats.size() - 1)],
                              count * step - real(before)) -
                    audio.start);
  }
  std::erase_if(times, [](double time) { return time < 0; });
  return times;
}

}  // namespace

std::vector<double> beatTimesOf(const Audio& audio) { return timesOfEvery(1, audio); }

std::vector<double> barTimesOf(const Audio& audio) { return timesOfEvery(beatsPerBar, audio); }

void loadSong(Scene& scene, const Progress& progress) {
  Audio& audio = scene.audio;
  if (audio.file.empty()) {
    audio.song.reset();
    return;
  }
  audio.song = songIn(audio.file, progress);
  audio.file = std::filesystem::absolute(audio.file).lexically_normal().string();
}

void setSong(Scene& scene, const std::filesystem::path& file, const Progress& progress) {
  if (std::error_code none; !std::filesystem::equivalent(file, scene.audio.file, none)) {
    scene.audio = {.file = file.string()};
  }
  scene.loop = 0;
  loadSong(scene, progress);
}

std::string songError(const Scene& scene) {
  const Audio& audio = scene.audio;
  return audio.song && audio.start >= audio.song->seconds()
             ? fmt::format("audio.start is {:g} s, but the song is {:g} s long", audio.start,
                           std::round(audio.song->seconds() * 100) / 100)
             : "";
}

double lengthOf(const Scene& scene) {
  const Audio& audio = scene.audio;
  return scene.loop > 0                     ? scene.loop
         : audio.song && scene.show.end > 0 ? scene.show.end
         : audio.song                       ? std::max(audio.song->seconds() - audio.start, 0.1)
                                            : scene.duration;
}

std::optional<SceneSound> soundOf(const Scene& scene) {
  const Backdrop& backdrop = scene.backdrop;
  if (scene.audio.song) {
    return SceneSound{scene.audio.file, scene.audio.start};
  }
  return backdrop.sound && backdrop.file.video && backdrop.file.video->hasSound
             ? std::optional(SceneSound{backdrop.file.path,
                                        backdrop.file.video->pictureStart + backdrop.start})
             : std::nullopt;
}

SignalSources signalSourcesOf(const Scene& scene) {
  const Audio& audio = scene.audio;
  const Signals* live = audio.live.get();
  return audio.song ? SignalSources{&audio.song->history(), live, audio.meter, audio.start,
                                    &*scene.cueing.warp}
                    : SignalSources{live, live, audio.meter};
}

SignalKind signalOf(Trigger trigger) {
  using enum SignalKind;
  constexpr std::array kinds{level, beat, bar, hit, bassHit, midHit, trebleHit};
  return kinds.at(static_cast<std::size_t>(trigger));
}

bool followsSound(const Scene& scene) {
  Scene copy = scene;
  const auto listens = [](const Track* track) {
    return track->follow && !isControl(track->follow->signal.kind);
  };
  return isShow(scene) || std::ranges::any_of(tracksOf(copy), listens) ||
         std::ranges::any_of(scene.layers,
                             [](const Layer& layer) { return isTriggered(layer.emitter); });
}

std::set<Signal> controllerSignalsIn(Scene scene) {
  std::set<Signal> controls;
  for (const Track* track : tracksOf(scene)) {
    if (track->follow && isControl(track->follow->signal.kind)) {
      controls.insert(track->follow->signal);
    }
  }
  return controls;
}

std::vector<std::string> songWarningsFor(const Scene& scene) {
  if (!scene.audio.song) {
    return {};
  }
  std::vector<std::string> warnings = scene.audio.song->warnings();
  if (!followsSound(scene)) {
    warnings.emplace_back("no value follows a signal, so the song only plays along");
  }
  return warnings;
}

std::vector<Property> propertiesOf(Signal& s) {
  using enum SignalKind;
  const bool smooths = s.kind != phase && s.kind != SignalKind::clock;
  const bool ranges = s.kind == band || s.kind == bandHit;
  const bool jumps = s.kind >= hit && s.kind <= bar;
  const bool midi = s.kind == midiControl || s.kind == midiNote;
  // clang-format off
  return {
    {choiceOf(s.kind), {"signal", "", 0, 0, "The sound feature or controller that the value follows."}},
    {&s.lowHertz, {"from", "Hz", 0, 24'000, "The lowest frequency of the band."}, ranges},
    {&s.highHertz, {"to", "Hz", 0, 24'000, "The highest frequency of the band."}, ranges},
    {&s.period, {"period", "s", 0.1, 3600, "The length of one cycle of a clock signal, at typical loudness."}, s.kind == SignalKind::clock},
    {&s.number, {"number", "", 0, 127, "The number of the MIDI controller or note."}, midi},
    {&s.channel, {"channel", "", 0, 16, "The MIDI channel. 0 accepts any channel."}, midi},
    {&s.address, {"address", "", 1, maxNameBytes, "The OSC address."}, s.kind == osc},
    {&s.interval, {"interval", "s", 0, 60, "The least time between two hits or beats. One that comes sooner is left out."}, jumps},
    {&s.attack, {"attack", "s", 0, 10, "The time that the signal takes to rise from 0 to 1."}, smooths},
    {&s.decay, {"decay", "s", 0, 10, "The time in which the signal falls by a factor of e."}, smooths},
  };
  // clang-format on
}

}  // namespace spindrift
