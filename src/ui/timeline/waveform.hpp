#pragma once

#include "scene/scene.hpp"
#include "ui/timeline/time_axis.hpp"
#include "ui/widgets/box.hpp"

namespace spindrift::ui {

/// The scene's song, with a mark at each beat. Draws nothing without one.
void drawWaveform(const Box& box, const TimeAxis& axis, const Audio& audio);

}  // namespace spindrift::ui
