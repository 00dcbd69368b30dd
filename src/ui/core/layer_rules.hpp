#pragma once

#include "scene/scene.hpp"

namespace spindrift::ui {

/// Whether `follower` shows the picture of `leader` as another part of one effect. The sparks of a
/// solid title do, and so do layers that seed and grow one word in one field. A copy of a layer
/// neither follows nor leads.
bool followsPictureOf(const Scene& scene, const Layer& follower, const Layer& leader);

bool morphs(const Layer& layer);

/// The part of applyEdit() for an edit that gives a layer a new role, such as a sub-emitter or a
/// ribbon. It sets the values that the role needs. `layer` is one of the scene's, and `was` is that
/// layer before the edit.
void prepareForNewRoles(Scene& scene, Layer& layer, const Layer& was);

/// Makes a layer 3D when it becomes smoke or a solid shape, and fits its formulas to its
/// dimensions.
void prepareForDepth(Layer& layer, const Layer& was);

}  // namespace spindrift::ui
