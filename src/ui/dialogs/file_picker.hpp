#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace spindrift::ui {

/// The inside of a dialog that picks a file to open or to write.
class FilePicker {
 public:
  struct Wanted {
    std::vector<std::string> extensions;
    /// With one, it picks a file to write, which gets the first extension if it has none of them.
    std::string suggestedName{};
    /// Whether writing there would replace anything, if more than that file is written.
    std::function<bool(const std::filesystem::path&)> replaces{};
  };

  FilePicker(const std::filesystem::path& folder, Wanted wanted);

  struct Outcome {
    bool done = false;
    std::optional<std::filesystem::path> path;  ///< None if cancelled.
  };
  Outcome draw();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  struct Entry {
    bool isFile;
    std::string name;
    auto operator<=>(const Entry&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  void enter(const std::filesystem::path& folder);
  [[nodiscard]] bool suits(const std::filesystem::path& path) const;
  bool drawEntries();
  Outcome accept();

  Wanted wanted_;
  bool writes_;
  std::string name_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string message_;
  std::filesystem::path toReplace_;
  bool focusName_ = true;
};

}  // namespace spindrift::ui
