#pragma once

#include "scene/scene.hpp"

namespace spindrift::ui {

/// The part of applyEdit() for an edit that gives a layer a new role, such as a sub-emitter or a
/// ribbon. It sets the values that the role needs. `layer` is one of the scene's, and `was` is that
/// layer before the edit.
void prepareForNewRoles(Scene& scene, Layer& layer, const Layer& was);

}  // namespace spindrift::ui
