#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "scene/scene.hpp"

// The files that a scene names. The parameter table says which keys hold one.
namespace spindrift {

/// Every image parameter of the scene, including empty ones.
std::vector<Asset*> assetsOf(Scene& scene);
/// The files that a model refers to, relative to its folder.
std::span<const std::filesystem::path> companionsOf(const Asset& asset);

struct AssetBytes {
  std::string extension;
  std::string bytes;
};
/// A file for an image or a built-in model that has none.
AssetBytes bytesOf(const Asset& asset);
/// Undoes writing those to a temporary file, so that the next save writes them again.
void forgetFile(Asset& asset);

/// Replaces the path of each font file, font folder, song and cue. Image paths are not affected.
void rewritePaths(Scene& scene, const std::function<std::string(const std::string&)>& rewrite);
/// Resolves the paths that rewritePaths() visits against the working folder.
void makePathsAbsolute(Scene& scene);

/// The paths of the scene's images, videos, fonts, song and cues.
std::vector<std::filesystem::path> filesOf(Scene scene);

}  // namespace spindrift
