#pragma once

#include <filesystem>
#include <functional>

#include "scene/scene.hpp"

// The files that a scene names. The parameter table says which keys hold one.
namespace spindrift {

/// Each place where the scene can hold an image.
std::vector<Asset*> assetsOf(Scene& scene);

/// Replaces the path of each font file, font folder and song. Images have paths of their own.
void rewritePaths(Scene& scene, const std::function<std::string(const std::string&)>& rewrite);
/// Makes those paths absolute, counting from the working folder.
void makePathsAbsolute(Scene& scene);

/// The paths that its images, its fonts and its song were read from.
std::vector<std::filesystem::path> filesOf(Scene scene);

}  // namespace spindrift
