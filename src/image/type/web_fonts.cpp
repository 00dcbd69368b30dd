#include "image/type/web_fonts.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

#include <list>
#include <map>
#include <mutex>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "image/formats/glib.hpp"

namespace spindrift {

namespace {

constexpr std::size_t maxWebFontBytes = std::size_t{64} << 20;

void limitWebFont(std::size_t bytes) {
  if (bytes > maxWebFontBytes) {
    throw InputError("it unpacks past the limit of {}", formatBytes(maxWebFontBytes));
  }
}

/// Both formats state the unpacked size, big-endian, in bytes 16 to 19.
std::size_t statedSizeOf(std::string_view font) {
  std::size_t size = 0;
  for (const char byte : font.substr(std::min<std::size_t>(16, font.size()), 4)) {
    size = size << 8 | static_cast<unsigned char>(byte);
  }
  return size;
}

/// FreeType unpacks a web font as it opens it. The table with tag 0 is then the whole plain font.
std::list<PendingFile> unpackWebFont(std::string_view packed) {
  FT_Library library = nullptr;
  FT_Init_FreeType(&library);
  const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> guard(library,
                                                                           FT_Done_FreeType);
  std::list<PendingFile> files;
  for (FT_Long index = 0, count = 1; index < count; ++index) {
    limitWebFont(statedSizeOf(packed) * (index + 1));
    FT_Face face = nullptr;
    FT_ULong length = 0;
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(packed.data()),
                           static_cast<FT_Long>(packed.size()), index, &face) != 0 ||
        FT_Load_Sfnt_Table(face, 0, 0, nullptr, &length) != 0) {
      break;
    }
    limitWebFont(length * (index + 1));
    std::string plain(length, '\0');
    FT_Load_Sfnt_Table(face, 0, 0, reinterpret_cast<FT_Byte*>(plain.data()), &length);
    count = face->num_faces;
    FT_Done_Face(face);
    // It is never committed, so it is removed when the program ends.
    files.emplace_back(std::filesystem::path(g_get_tmp_dir()) / "spindrift-font").write(plain);
  }
  return files;
}

}  // namespace

std::vector<std::filesystem::path> unpackedFonts(const std::filesystem::path& file) {
  if (const std::string tag = readStartOf(file, 4); tag != "wOFF" && tag != "wOF2") {
    return {file};
  }
  const std::string packed = readFile(file, maxWebFontBytes);
  const GlibText checksum(g_compute_checksum_for_data(
      G_CHECKSUM_SHA256, reinterpret_cast<const guchar*>(packed.data()), packed.size()));
  static std::mutex lock;
  static std::map<std::string, std::list<PendingFile>> unpacked;
  const std::scoped_lock held(lock);
  std::list<PendingFile>& files = unpacked[checksum.get()];
  if (files.empty()) {
    files = unpackWebFont(packed);
  }
  return vectorOf<std::filesystem::path>(files, &PendingFile::path);
}

}  // namespace spindrift
