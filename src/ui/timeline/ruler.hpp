#pragma once

#include "ui/core/transport.hpp"
#include "ui/timeline/time_axis.hpp"
#include "ui/widgets/box.hpp"

namespace spindrift::ui {

/// The scale of seconds, on which the playhead is scrubbed and the work area is dragged.
void ruler(const Box& box, const TimeAxis& axis, const Scene& scene, Transport& transport);

/// The ruler's lines, carried down behind the keys, and the shade over what lies past the end.
void drawTimeGrid(const Box& box, const TimeAxis& axis, const Scene& scene);

/// It moves at every frame, so it is drawn apart from the timeline, whose drawing can then be kept.
void drawPlayhead(const Box& ruler, float bottom, const TimeAxis& axis, double seconds);

}  // namespace spindrift::ui
