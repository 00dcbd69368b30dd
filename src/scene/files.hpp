#pragma once

#include <filesystem>
#include <functional>

#include "scene/scene.hpp"

// The files that a scene names. The parameter table says which keys hold one.
namespace spindrift {

/// Every image parameter of the scene, including empty ones.
std::vector<Asset*> assetsOf(Scene& scene);

/// Replaces the path of each font file, font folder and song. Image paths are not affected.
void rewritePaths(Scene& scene, const std::function<std::string(const std::string&)>& rewrite);
/// Resolves the paths that rewritePaths() visits against the working folder.
void makePathsAbsolute(Scene& scene);

/// The paths of the scene's images, videos, fonts and song.
std::vector<std::filesystem::path> filesOf(Scene scene);

}  // namespace spindrift
