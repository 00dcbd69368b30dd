#include "scene/sidecars.hpp"

#include <fmt/format.h>

#include "base/file.hpp"

namespace spindrift {

namespace fs = std::filesystem;

fs::path Sidecars::place(const fs::path& wanted, const std::string& bytes) {
  for (int number = 1;; ++number) {
    fs::path path = wanted;
    if (number > 1) {
      path.replace_filename(
          fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
    std::error_code none;
    if (!fs::exists(fs::symlink_status(path, none))) {
      if (files_.try_emplace(path, bytes).first->second == bytes) {
        return path;
      }
    } else if (!fs::is_symlink(path) && fs::file_size(path, none) == bytes.size() &&
               readFile(path, bytes.size()) == bytes) {
      return path;
    }
  }
}

void Sidecars::write() const {
  for (const auto& [path, bytes] : files_) {
    writeFile(path, bytes);
  }
}

}  // namespace spindrift
