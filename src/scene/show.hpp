#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "scene/parameters.hpp"

// A show is a scene that has cues. These functions say which of their scenes plays when.
namespace spindrift {

constexpr double maxFadeSeconds = 60;
/// Without a song or a duration, a show ends this long after the start of its last cue.
constexpr double lastCueSeconds = 10;

struct OpenedCue {
  Scene scene;
  std::vector<std::filesystem::path> inputs{};  ///< Every file that was read.
};
/// Opens the scene that a cue names, or throws an InputError.
using CueOpener = std::function<OpenedCue(const std::string& scene)>;

std::vector<Section> sectionsOf(Cue& cue);
std::vector<Section> sectionsOf(Mapping& mapping);
std::vector<Property> propertiesOf(ShowSettings& settings, const Scene& show);

/// Whether a cue's scene is a path, and not the name of a built-in scene.
bool namesSceneFile(const std::string& scene);
/// A name by which a cue knows a new scene, until that is saved. No other scene has the same.
std::string newUntitledName();
bool isUntitled(std::string_view scene);
/// Whether a key, as --set spells it, belongs to a show and not to its scenes.
bool isKeyOfShow(std::string_view key);
/// Why a show cannot have what it has, or an empty text if it can. A scene gives an empty text.
std::string showError(const Scene& show);

/// A cue's time. The first cue starts at 0 unless it says otherwise.
std::optional<double> startOf(const Scene& show, std::size_t place);
double lastStartOf(const Scene& show);
/// The first cue that waits to be started, if there is any.
std::optional<std::size_t> firstWaitingCue(const Scene& show);
/// Gives the waiting cues the times at which the show would advance to them by itself, if it does.
Scene withAdvanceAsTimes(Scene show);
/// Moves each cue that has a time to the nearest frame.
std::vector<Cue> cuesOnFrames(const Scene& show, double framesPerSecond);

/// What shows at a moment. An empty place stands for the show's bare background.
struct CueMix {
  std::optional<std::size_t> cue;
  std::optional<std::size_t> outgoing;
  double share = 1;  ///< Of `cue` in the picture. The rest is `outgoing`.
  std::optional<std::size_t> next;
};

/// A fade ends by the start of the next cue. Cues that wait, or that are not `playable`, are passed
/// over. That is asked only of the cues that the answer names.
CueMix mixAt(std::span<const Cue> cues, double seconds,
             const std::function<bool(std::size_t)>& playable);

/// The background, size and frame rate of a show, for the time before its first cue.
Scene bareStageOf(const Scene& show);
/// Puts the show's overlays and brightness over a scene that began at `start` of the show.
void putUnderShow(Scene& scene, const Scene& show, double start);
/// A scene as it plays from `start` of a show: under its overlays, at its speed and to its song.
Scene cuedScene(Scene scene, const Scene& show, double start);

}  // namespace spindrift
