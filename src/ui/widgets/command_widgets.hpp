#pragma once

#include "ui/core/commands.hpp"
#include "ui/widgets/widgets.hpp"

// Widgets that run a command of the table, once the views have been drawn.
namespace spindrift::ui {

void commandItem(Workspace& workspace, const Command& command);
/// A button that shows the command's label.
void commandButton(Workspace& workspace, std::string_view id, float width = 0);
/// Call after any other widget. It gets a tooltip with the command's shortcut, and with `help` or
/// else the command's label.
void bindCommand(Workspace& workspace, std::string_view id, bool pressed,
                 std::string_view help = {});

}  // namespace spindrift::ui
