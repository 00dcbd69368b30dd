#include "ui/core/user_files.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/system.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

fs::path recentList() { return configFolder() / "spindrift" / "recent.json"; }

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
  writeFile(
      recentList(),
      nlohmann::json(names).dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

fs::path thumbnailFolder() { return configFolder() / "spindrift" / "thumbnails"; }

fs::path clipboardFolder() { return configFolder() / "spindrift" / "clipboard"; }

fs::path newScreenshotPath(const std::string& title) { return newPath("Pictures", title, "png"); }

fs::path newSetFolder() {
  const std::time_t now = std::time(nullptr);
  return unusedPath(homeFolder() / "Music" / "Spindrift" /
                    fmt::format("set-{:%F-%H%M}", *std::localtime(&now)));
}

fs::path newRecordingPath(const std::string& title) { return newPath("Music", title, "flac"); }

}  // namespace spindrift::ui
