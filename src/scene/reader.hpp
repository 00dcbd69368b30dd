#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "base/progress.hpp"
#include "scene/rules.hpp"

// Invalid input throws an InputError that gives the file, line and key, and the allowed values.
namespace spindrift {

constexpr std::size_t maxSceneFileBytes = std::size_t{4} << 20;

/// Loads an image, a video or a model by the name that a scene file gives it.
using AssetLoader = std::function<Asset(const std::string& name)>;

/// Loads them relative to `folder`, each file once.
AssetLoader assetsIn(const std::filesystem::path& folder, const Progress& progress = {});

/// `origin` is the file name to use in error messages.
Scene parseScene(std::string_view text, std::string_view origin = "scene",
                 const AssetLoader& loadAsset = assetsIn("."));

/// Reads a layer's tables that have no `[[layer]]` above them, such as one `[[layer.force]]`.
Layer parseLayerParts(std::string_view text, std::string_view origin, const AssetLoader& loadAsset);

Scene readScene(const std::filesystem::path& path);
/// Like readScene(), for text that has already been read from `path`.
Scene parseSceneFile(std::string_view text, const std::filesystem::path& path,
                     const Progress& progress = {});

/// Reads a built-in scene or a scene file quickly, without its pixels, its models and its song.
Scene outlineOf(const std::string& source);

/// A show that states no size takes that of its first scene.
glm::dvec2 defaultStageOfShow(const Scene& show);

/// Resolves a name against the scene file's folder. If the scene file is a symbolic link and
/// nothing of that name is there, the folder of the link's target is used.
std::filesystem::path assetPathIn(const std::filesystem::path& scene, const std::string& name);

/// Applies one KEY=VALUE, where KEY is a dotted path such as layer.sparks.force.gravity.at.
void applySetting(Scene& scene, std::string_view setting);

}  // namespace spindrift
