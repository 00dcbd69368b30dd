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
  bool native = false;         ///< Whether `file` is a scene file, so that saving may overwrite it.
  std::vector<std::string> warnings;
  std::vector<std::filesystem::path> inputs{};  ///< Every file that was read.
  std::string text{};                           ///< The text of a scene file.
  std::optional<Scene> asWritten{};             ///< The scene before any command-line overrides.
  std::optional<YAxis> yAxis{};                 ///< The axis that an effect was imported with.
  std::string untitledName{};  ///< What cues called a recovered scene that has no file.
};

/// Opens a built-in scene by name, or a scene file, particle effect, image, song, video or model by
/// its content. The last four open in a built-in scene. `yAxis` overrides an effect's own axis.
OpenedScene openScene(const std::string& nameOrPath, std::optional<YAxis> yAxis = {},
                      const Progress& progress = {});

/// Opens a built-in scene or a file. It may be called on any thread.
using SceneOpener = std::function<OpenedScene(const std::string& name, const Progress& progress)>;

/// Opens a scene as it is, with all warnings about it.
OpenedScene openPlainly(const std::string& name, const Progress& progress = {});

bool isImageFile(const std::filesystem::path& path);
bool isSongFile(const std::filesystem::path& path);
bool opensAsModel(const std::filesystem::path& path);
bool opensAsVideo(const std::filesystem::path& path);

/// Gives the image to every layer that emits from one, and returns whether there was any.
bool replaceEmitterImages(Scene& scene, const Asset& image);

/// Warnings about a scene that runs, but perhaps not as the user expects.
std::vector<std::string> warningsFor(const Scene& scene);

}  // namespace spindrift
