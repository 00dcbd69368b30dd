#pragma once

#include <filesystem>
#include <set>

#include "base/progress.hpp"
#include "scene/animation.hpp"
#include "scene/parameters.hpp"

// A scene's song, and the values that follow signals.
namespace spindrift {

/// Analyses the song that the scene names, if it names one. A relative name counts from here.
void loadSong(Scene& scene, const Progress& progress = {});
/// Has the scene play the whole of a song.
void setSong(Scene& scene, const std::filesystem::path& file, const Progress& progress = {});

/// How long a video of it is, and its timeline: its loop, the rest of its song, or its duration.
double lengthOf(const Scene& scene);

/// The pointers last as long as the scene's song and live signals do.
SignalSources signalSourcesOf(const Scene& scene);

SignalKind signalOf(Trigger trigger);

/// Whether a sound would change it.
bool followsSound(const Scene& scene);
/// The MIDI and OSC signals that its values follow.
std::set<Signal> controlsIn(Scene scene);
/// What a user should know about its song.
std::vector<std::string> songWarningsFor(const Scene& scene);

/// The parameters of a signal. Those that its kind has no use for do not apply.
std::vector<Property> propertiesOf(Signal& signal);

}  // namespace spindrift
