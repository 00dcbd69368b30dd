#pragma once

#include <optional>

#include "base/file.hpp"
#include "image/row_writer.hpp"

namespace spindrift {

enum class PictureKind { png, tiff, exr };

/// By its extension.
std::optional<PictureKind> pictureKindOf(const std::filesystem::path& path);

/// A picture on its way to a file, which appears under its name only once it is whole.
class PictureFile {
 public:
  PictureFile(const std::filesystem::path& path, PictureKind kind, const RowFormat& format);

  /// Takes the next rows, premultiplied. They are written in slices, by writeSome().
  void add(Image rows);
  /// Returns whether more are left.
  bool writeSome();
  void commit();

 private:
  template <class Work>
  void checked(Work work);

  std::filesystem::path path_;
  PendingFile pending_;
  std::ofstream stream_;
  std::unique_ptr<RowWriter> writer_;
  Image rows_;
  int written_ = 0;
};

}  // namespace spindrift
