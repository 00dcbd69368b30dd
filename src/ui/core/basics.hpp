#pragma once

#include <optional>

#include "scene/scene.hpp"

// The values that the Play tab offers for every scene. The three forces act on all layers whose
// count the Particles slider scales. The other layers are scenery, and stay as they are.
namespace spindrift::ui {

enum class Basic { gravity, friction, swirl, blur, fade };

/// A force's value is that of the main layer, and is 0 if that lacks the force. Returns nothing
/// if no layer obeys forces.
std::optional<double> valueOf(Basic basic, const Scene& scene);
/// Every layer's force changes by the same amount. A layer that lacks the force gets it.
void setBasic(Basic basic, Scene& scene, double value);

}  // namespace spindrift::ui
