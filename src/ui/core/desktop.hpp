#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// What the core asks of the desktop. The shell supplies it.
namespace spindrift::ui {

struct FileQuery {
  std::string title;
  std::vector<std::string> extensions;
  std::filesystem::path folder;
  std::string suggestedName;  ///< With one, it asks for a file to write.
};

struct FileAnswer {
  bool hasChooser = false;                      ///< False if the desktop has none.
  std::optional<std::filesystem::path> path{};  ///< Empty if the user cancelled.
};

/// Without a window, the clipboard is a string of its own, and there is no file chooser.
struct Desktop {
  std::shared_ptr<std::string> ownClipboard = std::make_shared<std::string>();
  std::function<std::string()> clipboard = [text = ownClipboard] { return *text; };
  std::function<void(const std::string&)> setClipboard =
      [text = ownClipboard](const std::string& copied) { *text = copied; };
  /// It runs on a task's thread, and returns soon after `stop` is set.
  std::function<FileAnswer(const FileQuery&, const std::atomic<bool>& stop)> chooseFile{};
};

}  // namespace spindrift::ui
