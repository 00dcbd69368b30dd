#include "ui/core/user_files.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/system.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

fs::path settingsFile() { return configFolder() / "spindrift" / "settings.json"; }

fs::path recentList() { return configFolder() / "spindrift" / "recent.json"; }

void writeJson(const fs::path& file, const nlohmann::json& json) {
  writeFile(file, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

fs::path newPath(const char* folder, const std::string& title, const char* extension) {
  for (int number = 1;; ++number) {
    fs::path path =
        homeFolder() / folder / "Spindrift" / fmt::format("{}-{:03}.{}", title, number, extension);
    if (!fs::exists(path)) {
      return path;
    }
  }
}

}  // namespace

Settings loadSettings() {
  try {
    const nlohmann::json json = nlohmann::json::parse(std::ifstream(settingsFile()));
    return {json.value("folder", ""), json.value("handles", true),
            json.value("work_areas", Settings().workAreas),
            json.value("learned", Settings().learned)};
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

void saveSettings(const Settings& settings) {
  writeJson(settingsFile(), {{"folder", settings.folder.string()},
                             {"handles", settings.handles},
                             {"work_areas", settings.workAreas},
                             {"learned", settings.learned}});
}

std::vector<fs::path> recentFiles() {
  std::vector<fs::path> files;
  try {
    for (const nlohmann::json& name : nlohmann::json::parse(std::ifstream(recentList()))) {
      if (std::error_code gone; fs::is_regular_file(name.get<std::string>(), gone)) {
        files.emplace_back(name.get<std::string>());
      }
    }
  } catch (const nlohmann::json::exception&) {
    files.clear();
  }
  return files;
}

void addRecentFile(const fs::path& file) {
  constexpr std::size_t most = 12;
  std::vector<std::string> names{file.lexically_normal().string()};
  for (const fs::path& earlier : recentFiles()) {
    if (earlier != names.front() && names.size() < most) {
      names.push_back(earlier.string());
    }
  }
  writeJson(recentList(), names);
}

fs::path thumbnailFolder() { return configFolder() / "spindrift" / "thumbnails"; }

fs::path newScreenshotPath(const std::string& title) { return newPath("Pictures", title, "png"); }

fs::path newRecordingPath(const std::string& title) { return newPath("Music", title, "flac"); }

}  // namespace spindrift::ui
