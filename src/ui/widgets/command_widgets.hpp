#pragma once

#include "ui/core/commands.hpp"
#include "ui/widgets/widgets.hpp"

// Widgets that run a command. They defer it until all views have been drawn.
namespace spindrift::ui {

void commandItem(Workspace& workspace, const Command& command);
void commandButton(Workspace& workspace, std::string_view id, float width = 0);
/// Runs the command if `pressed`. The last item gets a tooltip with the command's shortcut, and
/// with `help` or else the command's label.
void bindCommand(Workspace& workspace, std::string_view id, bool pressed,
                 std::string_view help = {});

}  // namespace spindrift::ui
