#pragma once

#include "ui/core/workspace.hpp"

// What MIDI and OSC controls do. An action is a command's id, a master fader or a scene's control,
// and its OSC address is /spindrift/ACTION.
namespace spindrift::ui {

/// The action that moves the scene's control at this place.
std::string idOfControl(std::size_t place);

/// Those of the show, and those of the settings that the show leaves free.
std::vector<Mapping> mappingsOf(const Workspace& workspace);
/// Maps a control to an action, or with an empty one forgets the action's. A show that has a file
/// keeps this, and otherwise the settings do.
void learn(Workspace& workspace, const std::string& action, const std::string& control);
/// Warns of each mapping of the show that can do nothing.
void checkMappings(Workspace& workspace);

/// Runs the commands that controllers have asked for, and moves the faders and controls.
void obey(Workspace& workspace, const std::vector<ControlEvent>& events);

}  // namespace spindrift::ui
