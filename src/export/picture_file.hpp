#pragma once

#include <optional>

#include "base/file.hpp"
#include "image/row_writer.hpp"

namespace spindrift {

enum class PictureKind { png, tiff, exr };

std::optional<PictureKind> pictureKindOf(const std::filesystem::path& path);

/// Writes an image file in steps. The file appears under its name only after commit().
class PictureFile {
 public:
  PictureFile(const std::filesystem::path& path, PictureKind kind, const RowFormat& format);

  /// Queues the next premultiplied rows. Call writeSome() until they are written.
  void add(Image rows);
  /// Writes some of the queued rows. Returns false once there were none left to write.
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
