#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "image/image.hpp"
#include "model/builder.hpp"

namespace spindrift {

/// Reads the files and textures that a model refers to. They must be in or below its folder, so
/// that a downloaded model cannot pull in the user's other files.
class Companions {
 public:
  /// Without a folder, every file is refused.
  explicit Companions(std::optional<std::filesystem::path> folder = {})
      : folder_(std::move(folder)) {}

  /// Throws an InputError that starts with the name.
  std::string read(const std::string& name, std::size_t limit);
  [[nodiscard]] bool has(const std::string& name) const;

  /// These warn and return null if the image cannot be read. Each file is decoded once.
  std::shared_ptr<const Image> readTexture(const std::string& name, ModelBuilder& builder);
  std::shared_ptr<const Image> decodeTexture(const std::string& name, std::string_view bytes,
                                             ModelBuilder& builder);

  /// The files that were read, relative to the folder.
  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  [[nodiscard]] std::filesystem::path checked(std::string name) const;

  std::optional<std::filesystem::path> folder_;
  std::vector<std::filesystem::path> files_;
  std::map<std::string, std::shared_ptr<const Image>> textures_;
  std::size_t texturePixels_ = 0;
};

}  // namespace spindrift
