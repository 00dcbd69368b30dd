#pragma once

#include <optional>
#include <span>

#include "live/controller_state.hpp"
#include "ui/document/user_files.hpp"
#include "ui/shell/commands.hpp"

// The show's actions, as MIDI and OSC set them off. None of them opens or writes a file by name.
namespace spindrift::ui {

struct RemoteAction {
  Action action;
  const char* name;  ///< Its OSC address is /spindrift/NAME.
  const char* label;
};

std::span<const RemoteAction> remoteActions();

/// By the fixed addresses, and by the controls that have been learned.
std::optional<Action> actionFor(const ControlEvent& touch, const Settings& settings);

}  // namespace spindrift::ui
