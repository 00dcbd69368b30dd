#include "ui/document/user_files.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/system.hpp"
#include "scene/writer.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

fs::path settingsFile() { return configFolder() / "spindrift" / "settings.json"; }

fs::path recentList() { return configFolder() / "spindrift" / "recent.json"; }

void writeJson(const fs::path& file, const nlohmann::json& json) {
  writeFile(file, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

fs::path recoveryRoot() { return configFolder() / "spindrift" / "recovery"; }

/// The name starts with the owner's process number.
fs::path newRecoveryFolder() {
  return recoveryRoot() / fmt::format("{}-{:08x}", processNumber(), std::random_device()());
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

Recovery::Recovery() : folder_(newRecoveryFolder()) {}

void Recovery::keep(const Scene& scene, const std::string& title) const {
  writeScene(scene, folder_ / (title + ".toml"));
}

void Recovery::drop() const { discard(folder_ / "scene"); }

void Recovery::leaveBehind() { folder_ = newRecoveryFolder(); }

std::optional<fs::path> Recovery::findAbandoned() {
  std::error_code none;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(recoveryRoot(), none)) {
    const long owner =
        std::strtol(entry.path().parent_path().filename().string().c_str(), nullptr, 10);
    if (extensionOf(entry) == ".toml" && owner > 0 &&
        (owner == processNumber() || !isRunning(static_cast<int>(owner)))) {
      return entry.path();
    }
  }
  return std::nullopt;
}

void Recovery::discard(const fs::path& copy) {
  std::error_code alreadyGone;
  fs::remove_all(copy.parent_path(), alreadyGone);
}

}  // namespace spindrift::ui
