#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace spindrift {

/// Which way an imported effect's y axis points.
enum class YAxis { up, down };

struct OpenedScene {
  Scene scene;
  std::string title;
  std::filesystem::path file;  ///< Empty for a built-in scene.
  bool native = false;         ///< Whether saving over `file` keeps what it is.
  std::vector<std::string> warnings;
};

/// A built-in scene by name, a .toml scene, a .pex or .plist effect, or an image to dissolve.
/// `yAxis` overrides what an effect says of itself.
OpenedScene openScene(const std::string& nameOrPath, std::optional<YAxis> yAxis = {});

bool isImageFile(const std::filesystem::path& path);

/// Gives the image to every layer that emits from one, and returns whether there was any.
bool replaceEmitterImages(Scene& scene, const Asset& image);

/// What a user should know about a scene that runs, but not as they may expect.
std::vector<std::string> warningsFor(const Scene& scene);

}  // namespace spindrift
