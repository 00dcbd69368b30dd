#pragma once

#include <map>

#include "import/open.hpp"
#include "scene/show.hpp"
#include "scene/writer.hpp"

// Opening, checking and packing the scenes that a show's cues name.
namespace spindrift {

/// What a cue calls a built-in scene or a file.
std::string sourceNamed(const std::string& name);
/// The name of a cue's scene, without its folder and extension.
std::string titleOf(const Cue& cue);

/// A show that has no file yet. It is named after its song, if it has one.
OpenedScene newShow(std::vector<Cue> cues, const Audio& audio);

/// Throws an InputError if what a cue has opened cannot be its scene.
void requireCueable(const OpenedScene& opened);

CueOpener cueOpenerOf(SceneOpener opener);

/// Reads the scenes of the cues as far as that is quick. Adds a warning for each that is missing or
/// broken, and the files that the others use.
void checkCues(OpenedScene& show);

/// Scenes that stand in for what cues name.
using EditedScenes = std::map<std::string, OpenedScene>;

/// Like saveScene(). A pack of a show also packs its scenes, into a folder beside it.
SavedScene saveWithScenes(Scene scene, const std::filesystem::path& path,
                          const SaveOptions& options, const EditedScenes& edited = {});

}  // namespace spindrift
