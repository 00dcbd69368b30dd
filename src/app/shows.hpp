#pragma once

#include "app/options.hpp"

// Shows and set lists on the command line.
namespace spindrift {

constexpr double usualFadeSeconds = 2;

/// The scenes that the options name, with each folder replaced by those in it. A song among them
/// becomes --audio. The result is empty if they name one scene and no show.
std::vector<std::string> takeSetList(Options& options);
/// Makes a show of a set list, or of the built-in music scenes if --auto-cut has been given none.
OpenedScene showOf(const std::vector<std::string>& setList, const Options& options);

/// The options for scenes after the first. Layer, overlay and audio settings never carry over.
/// Pictures, the backdrop, the loop and import options carry over only within a show.
Options forOtherScenes(Options options, bool inShow);
/// Removes the settings whose keys start with any of these.
void dropSettings(Options& options, std::initializer_list<std::string_view> starts);
SceneOpener openerWith(const Options& options);

/// Opens a scene or a show, or makes a show of several scenes.
OpenedScene openSceneOrShow(Options options);

}  // namespace spindrift
