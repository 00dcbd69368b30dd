#pragma once

namespace spindrift::ui {

/// The keyboard's shortcuts by menu, and what the mouse does.
void listShortcuts();

}  // namespace spindrift::ui
