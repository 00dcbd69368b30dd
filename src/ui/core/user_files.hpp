#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What the window keeps in the user's own folders.
namespace spindrift::ui {

/// The files that were last opened or saved and are still there, the latest first.
std::vector<std::filesystem::path> recentFiles();
void addRecentFile(const std::filesystem::path& file);

/// Where the gallery keeps its pictures of those files.
std::filesystem::path thumbnailFolder();

/// Where copied layers keep the images that have no file of their own.
std::filesystem::path clipboardFolder();

/// A name in the user's pictures folder that no file has yet.
std::filesystem::path newScreenshotPath(const std::string& title);
/// The same in the music folder, for the sound of a take.
std::filesystem::path newRecordingPath(const std::string& title);
/// An unused folder for the recording of a live set.
std::filesystem::path newSetFolder();

}  // namespace spindrift::ui
