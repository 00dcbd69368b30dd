#pragma once

#include "scene/scene.hpp"

namespace spindrift {

/// The camera.zoom, of at most 1, at which a model at the centre of the stage stays in view through
/// a whole turn. A wide, deep model needs less than 1, because its corners swing towards the
/// camera.
double zoomThatFrames(const Scene& scene, const Emitter& emitter);

}  // namespace spindrift
