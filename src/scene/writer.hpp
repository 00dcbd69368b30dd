#pragma once

#include <filesystem>
#include <string>

#include "scene/value_writer.hpp"

namespace spindrift {

/// Formats the scene as TOML, leaving out values that are at their defaults.
std::string sceneText(Scene scene, const AssetNamer& nameAsset);

/// Saves atomically, with image paths relative to the file. Images that have no file are written
/// beside it under unused names. If the result could not be read back, nothing is written.
void writeScene(const Scene& scene, const std::filesystem::path& path);

struct SaveOptions {
  /// The text of an existing scene file, whose formatting and comments are kept.
  std::string layout{};
  bool packs = false;  ///< Copies the scene's images, fonts and song beside the file.
};

/// Returns the image files that the saved scene reads.
std::vector<std::filesystem::path> saveScene(const Scene& scene, const std::filesystem::path& path,
                                             const SaveOptions& options);

}  // namespace spindrift
