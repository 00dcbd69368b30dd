#include "export/picture_file.hpp"

#include <algorithm>
#include <cerrno>

#include "base/error.hpp"

namespace spindrift {

std::optional<PictureKind> pictureKindOf(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  return extension == ".png"                           ? PictureKind::png
         : extension == ".tif" || extension == ".tiff" ? PictureKind::tiff
         : extension == ".exr"                         ? std::optional(PictureKind::exr)
                                                       : std::nullopt;
}

/// Reports stream errors, such as a full disk, with one message instead of each library's own.
template <class Work>
void PictureFile::checked(Work work) {
  try {
    work();
  } catch (const std::exception&) {
    if (stream_) {
      throw;
    }
  }
  if (!stream_) {
    throw Failure("cannot write {}: {}", path_.string(), std::generic_category().message(errno));
  }
}

PictureFile::PictureFile(const std::filesystem::path& path, PictureKind kind,
                         const RowFormat& format)
    : path_(path), pending_(path), stream_(pending_.path(), std::ios::binary) {
  checked([&] {
    writer_ = kind == PictureKind::png    ? makePngWriter(stream_, format)
              : kind == PictureKind::tiff ? makeTiffWriter(stream_, format)
                                          : makeExrWriter(stream_, format);
  });
}

void PictureFile::add(Image rows) {
  if (rows.depth != floatDepth) {
    unpremultiply(rows);
  }
  rows_ = std::move(rows);
  written_ = 0;
}

bool PictureFile::writeSome() {
  constexpr int rowsAtOnce = 64;
  if (const int count = std::min(rows_.size.height - written_, rowsAtOnce); count > 0) {
    checked([&] { writer_->write(rows_, written_, count); });
    written_ += count;
    return true;
  }
  rows_ = {};
  return false;
}

void PictureFile::commit() {
  checked([&] {
    writer_->finish();
    writer_.reset();
    stream_.close();
  });
  commitOrKeep({&pending_});
}

}  // namespace spindrift
