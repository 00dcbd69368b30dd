#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "base/progress.hpp"
#include "scene/rules.hpp"

// Every fault in the input is an InputError that gives the file, line and key, and what is allowed.
namespace spindrift {

constexpr std::size_t maxSceneFileBytes = std::size_t{4} << 20;

/// Finds the image that a scene names.
using AssetLoader = std::function<Asset(const std::string& name)>;

/// Loads images relative to `folder`, each file once.
AssetLoader assetsIn(const std::filesystem::path& folder);

/// `origin` names the text in messages.
Scene parseScene(std::string_view text, std::string_view origin = "scene",
                 const AssetLoader& loadAsset = assetsIn("."));

Scene readScene(const std::filesystem::path& path);
/// The same, from the text that was read there.
Scene parseSceneFile(std::string_view text, const std::filesystem::path& path,
                     const Progress& progress = {});

/// Where a scene file's image is: beside the file's name, or else, for a link, beside its target.
std::filesystem::path assetPathIn(const std::filesystem::path& scene, const std::string& name);

/// Applies one KEY=VALUE, where KEY is a dotted path such as layer.sparks.force.gravity.at.
void applySetting(Scene& scene, std::string_view setting);

}  // namespace spindrift
