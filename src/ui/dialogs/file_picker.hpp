#pragma once

#include <optional>

#include "ui/core/dialog.hpp"

namespace spindrift::ui {

/// The contents of a dialog that picks a file to open or to write.
class FilePicker {
 public:
  FilePicker(const std::filesystem::path& folder, FileRequest request);

  struct Outcome {
    bool done = false;
    std::optional<std::filesystem::path> path;  ///< It is empty if the user cancelled.
  };
  Outcome draw();

 private:
  struct Entry {
    bool isFile;
    std::string name;
    auto operator<=>(const Entry&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  void enter(const std::filesystem::path& folder);
  [[nodiscard]] bool hasWantedExtension(const std::filesystem::path& path) const;
  bool drawEntries();
  Outcome accept();

  FileRequest request_;
  bool writes_;
  std::string name_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string message_;
  std::filesystem::path toReplace_;
  bool focusName_ = true;
};

}  // namespace spindrift::ui
