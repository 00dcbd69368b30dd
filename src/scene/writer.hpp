#pragma once

#include <filesystem>
#include <string>

#include "scene/value_writer.hpp"

namespace spindrift {

/// The scene as a tidy TOML file that leaves defaults out.
std::string sceneText(Scene scene, const AssetNamer& nameAsset);

/// Saves atomically, with image paths relative to the file. Images that have no file are written
/// beside it, over nothing. A scene that would not open again is refused, and nothing is changed.
void writeScene(const Scene& scene, const std::filesystem::path& path);

struct SaveOptions {
  /// A scene file's text, of which only what must change does.
  std::string layout{};
  bool packs = false;  ///< Every image is copied beside the file.
};

/// Returns the image files that the saved scene reads.
std::vector<std::filesystem::path> saveScene(const Scene& scene, const std::filesystem::path& path,
                                             const SaveOptions& options);

}  // namespace spindrift
