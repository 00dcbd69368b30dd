#pragma once

#include "scene/keyframes.hpp"
#include "ui/widgets/box.hpp"

namespace spindrift::ui {

/// Where a gradient's stops are added, dragged and removed: a ramp for colours, and for numbers a
/// curve. It is as wide as an item.
void stopCanvas(std::vector<GradientStop>& stops, int& selected, const Spec& spec,
                const KeyCursor& cursor);

void drawRamp(const std::vector<GradientStop>& stops, const Box& box, Moment moment);

}  // namespace spindrift::ui
