#pragma once

#include <map>

#include "scene/scene.hpp"

namespace spindrift {

/// The files that a save writes beside a scene file, and the names by which the scene refers to
/// its images, videos, models, fonts and song. Nothing that exists is overwritten.
class Sidecars {
 public:
  /// A pack also copies the files that lie outside the scene's folder.
  Sidecars(std::filesystem::path scene, bool packs) : scene_(std::move(scene)), packs_(packs) {}

  /// Gives the fonts and the song their names in the file. A pack also forgets each outside file
  /// that the scene names but does not use, so that a stranger's scene cannot collect private
  /// files.
  void placeFilesOf(Scene& scene);
  const std::string& nameOf(const Asset& asset);
  [[nodiscard]] std::string relative(const std::filesystem::path& file) const;
  /// Keeps a copy of the scene file, unless it holds `text`.
  void backUpUnless(const std::string& text);

  /// The files of the assets that have been named.
  [[nodiscard]] const std::vector<std::filesystem::path>& images() const { return images_; }
  /// Returns a notice for each file.
  std::vector<std::string> write() const;

 private:
  struct File {
    std::string bytes;
    std::filesystem::path
        source{};  ///< If set, this file is copied, as footage may not fit in memory.
    std::string notice{};

    [[nodiscard]] bool isAt(const std::filesystem::path& path) const;
  };

  std::filesystem::path place(const std::filesystem::path& wanted, File file,
                              std::string_view verb);
  std::filesystem::path copy(const std::filesystem::path& file,
                             const std::filesystem::path& folder);
  std::filesystem::path packed(const std::filesystem::path& file);
  std::filesystem::path packedWithCompanions(const Asset& asset);
  void packFonts(const std::string& text, TypeStyle& type);
  [[nodiscard]] bool isInside(const std::filesystem::path& file) const;

  std::filesystem::path scene_;
  bool packs_;
  std::map<std::filesystem::path, File> files_;
  std::map<std::pair<std::filesystem::path, const Image*>, std::string> names_;
  std::vector<std::filesystem::path> images_;
};

}  // namespace spindrift
