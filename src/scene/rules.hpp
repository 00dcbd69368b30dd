#pragma once

#include "scene/scene.hpp"

// Limits that apply to a whole scene, whether it was read from a file or edited.
namespace spindrift {

constexpr std::size_t maxSceneImagePixels = std::size_t{128} << 20;

/// Both overloads throw an InputError if the images exceed maxSceneImagePixels in total.
void requireImageBudget(std::size_t pixels);
void requireImageBudget(Scene scene);

}  // namespace spindrift
