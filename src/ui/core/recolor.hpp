#pragma once

#include "scene/colors.hpp"
#include "scene/scene.hpp"

namespace spindrift::ui {

/// Gives the whole scene a palette's hues. Each colour keeps its brightness and its alpha, so fades
/// and flashes stay, and colours that differed still do. A logo keeps its own colours.
void recolor(Scene& scene, const Palette& palette);

}  // namespace spindrift::ui
