#pragma once

#include <imgui.h>

namespace spindrift::ui {

enum class Icon { play, pause, step, stepBack, restart, record, more, noKey, key };

void drawIcon(ImDrawList& list, Icon icon, ImVec2 center, ImU32 color);
/// A keyframe's mark.
void drawDiamond(ImDrawList& list, ImVec2 center, float radius, ImU32 color);

}  // namespace spindrift::ui
