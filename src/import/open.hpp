#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/progress.hpp"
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
  std::vector<std::filesystem::path> inputs{};  ///< Every file that was read.
  std::string text{};                           ///< Of a scene file.
  std::optional<Scene> asWritten{};             ///< If the command line has changed it since.
  std::optional<YAxis> yAxis{};                 ///< That an effect was read with.
};

/// A built-in scene by name, or by what a file holds: a scene, an effect, an image to dissolve, or
/// a song to dance to. `yAxis` overrides what an effect says of itself.
OpenedScene openScene(const std::string& nameOrPath, std::optional<YAxis> yAxis = {},
                      const Progress& progress = {});

bool isImageFile(const std::filesystem::path& path);
bool isSongFile(const std::filesystem::path& path);

/// Gives the image to every layer that emits from one, and returns whether there was any.
bool replaceEmitterImages(Scene& scene, const Asset& image);

/// What a user should know about a scene that runs, but not as they may expect.
std::vector<std::string> warningsFor(const Scene& scene);

}  // namespace spindrift
