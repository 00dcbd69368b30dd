#pragma once

#include <filesystem>
#include <string>

#include "scene/value_writer.hpp"

namespace spindrift {

/// Formats the scene as TOML, leaving out values that are at their defaults.
std::string sceneText(Scene scene, const AssetNamer& nameAsset);

/// The table of one force, obstacle or overlay, as a scene file has it.
std::string partText(Force force, const AssetNamer& nameAsset);
std::string partText(Obstacle obstacle, const AssetNamer& nameAsset);
std::string partText(Overlay overlay, const AssetNamer& nameAsset);
/// The lines under the header of a cue, a mapping or a move.
std::string rowText(const Move& move);
std::string rowText(Cue cue);
std::string rowText(Mapping mapping);
/// The value of a control's `drives`.
std::string drivesText(const SceneControl& control);

/// Saves atomically, with image paths relative to the file. Images that have no file are written
/// beside it under unused names. If the result could not be read back, nothing is written.
void writeScene(const Scene& scene, const std::filesystem::path& path);

struct SaveOptions {
  /// The text of an existing scene file, whose formatting and comments are kept.
  std::string originalText{};
  bool packs = false;    ///< Copies the files that the scene uses beside it.
  bool backsUp = false;  ///< Keeps a file that is replaced under its name and .bak.
};

struct SavedScene {
  std::vector<std::filesystem::path> images;  ///< The image files that it reads.
  std::vector<std::string> notices;           ///< One for each other file that was written.
  std::string text{};
  bool lostLayout = false;  ///< The original text could not be patched.
};

SavedScene saveScene(const Scene& scene, const std::filesystem::path& path,
                     const SaveOptions& options);

}  // namespace spindrift
