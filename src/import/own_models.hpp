#pragma once

#include <span>

#include "scene/scene.hpp"

namespace spindrift {

inline bool emitsModel(const Layer& layer) { return layer.emitter.shape == kernel::emitModel; }
bool emitsModels(const Scene& scene);

/// Replaces the models of the scene's emitters in order, cycling through `models` if the scene has
/// more. Layers that shared a model still do. Throws an InputError if some would not show.
void putModels(Scene& scene, std::span<const Asset> models);

/// If that is the scene's only model, the camera frames it, unless someone has set the zoom.
void setModel(Scene& scene, Emitter& emitter, const Asset& model);
/// Replaces an emitter's model, along with that of every emitter that had the same one.
void replaceModel(Scene& scene, Emitter& emitter, const Asset& model);

}  // namespace spindrift
