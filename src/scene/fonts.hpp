#pragma once

#include <functional>

#include "scene/scene.hpp"

namespace spindrift {

/// Respells the path of each font file and font folder that the scene names.
void respellFontPaths(Scene& scene, const std::function<std::string(const std::string&)>& respell);

/// What a layer's text lacks.
std::vector<std::string> fontWarningsFor(const Layer& layer);

/// Paths from the command line count from the working folder.
void anchorFontPaths(Scene& scene);

}  // namespace spindrift
