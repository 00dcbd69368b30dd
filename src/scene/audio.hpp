#pragma once

#include <filesystem>
#include <set>

#include "base/progress.hpp"
#include "scene/animation.hpp"
#include "scene/parameters.hpp"

namespace spindrift {

/// Analyses the scene's song, if it has one. A relative path starts at the working folder.
void loadSong(Scene& scene, const Progress& progress = {});
/// Gives the scene this song, and turns looping off so that the song plays to its end.
void setSong(Scene& scene, const std::filesystem::path& file, const Progress& progress = {});

/// Why the scene cannot play its song, or an empty text if it can.
std::string songError(const Scene& scene);

/// The length of the video and the timeline: the loop, else the rest of the song, else `duration`.
double lengthOf(const Scene& scene);

/// The times of a song's beats in the scene, after its tempo has been set or scaled. There are none
/// without a song.
std::vector<double> beatTimesOf(const Audio& audio);
/// Those of them on which the `bar` signal jumps.
std::vector<double> barTimesOf(const Audio& audio);

/// A file whose sound goes with a scene, and the time in it at which the scene begins.
struct SceneSound {
  std::filesystem::path file;
  double start = 0;
};

/// The song, or else the sound of a video backdrop.
std::optional<SceneSound> soundOf(const Scene& scene);

/// The pointers are valid for as long as the scene's song and live signals are.
SignalSources signalSourcesOf(const Scene& scene);

SignalKind signalOf(Trigger trigger);

/// Whether any value or burst in the scene reacts to sound. A show is taken to.
bool followsSound(const Scene& scene);
/// The MIDI and OSC signals that the scene's values follow.
std::set<Signal> controllerSignalsIn(Scene scene);
std::vector<std::string> songWarningsFor(const Scene& scene);

/// Parameters that the signal's kind does not use have `applies` set to false.
std::vector<Property> propertiesOf(Signal& signal);

}  // namespace spindrift
