#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What the window keeps in the user's own folders.
namespace spindrift::ui {

struct Settings {
  std::filesystem::path folder;  ///< Where the file picker last was.
  bool handles = true;
  std::map<std::string, std::array<double, 2>> workAreas{};  ///< Of recent files, in seconds.
  std::map<std::string, std::string>
      learned{};  ///< The MIDI or OSC control of each command, by its id.
  bool operator==(const Settings&) const = default;
};

/// The defaults, if there is no readable file.
Settings loadSettings();
void saveSettings(const Settings& settings);

/// The files that were last opened or saved and are still there, the latest first.
std::vector<std::filesystem::path> recentFiles();
void addRecentFile(const std::filesystem::path& file);

/// Where the gallery keeps its pictures of those files.
std::filesystem::path thumbnailFolder();

/// A name in the user's pictures folder that no file has yet.
std::filesystem::path newScreenshotPath(const std::string& title);
/// The same in the music folder, for the sound of a take.
std::filesystem::path newRecordingPath(const std::string& title);

}  // namespace spindrift::ui
