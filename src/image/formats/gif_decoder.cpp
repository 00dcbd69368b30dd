#include <gif_lib.h>

#include <algorithm>
#include <numeric>

#include "image/formats/formats.hpp"

namespace spindrift {

namespace {

class GifReader {
 public:
  explicit GifReader(std::string_view bytes) : rest_(bytes) {
    int error = 0;
    file_ = DGifOpen(&rest_, readBytes, &error);
    if (file_ == nullptr) {
      refuse(error);
    }
  }
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;
  ~GifReader() { DGifCloseFile(file_, nullptr); }

  Image read(Decode decode) {
    Image image = blankImage(file_->SWidth, file_->SHeight, decode);
    if (decode == Decode::pixels) {
      findFirstFrame();
      readFrame(image);
    }
    return image;
  }

 private:
  static int readBytes(GifFileType* file, GifByteType* to, int length) {
    std::string_view& rest = *static_cast<std::string_view*>(file->UserData);
    const std::size_t copied = rest.copy(reinterpret_cast<char*>(to), length);
    rest.remove_prefix(copied);
    return static_cast<int>(copied);
  }

  [[noreturn]] static void refuse(int error) {
    const char* why = GifErrorString(error);
    throw InputError("the GIF is damaged or cut short ({})", why != nullptr ? why : "no frame");
  }

  void require(bool done) const {
    if (!done) {
      refuse(file_->Error);
    }
  }

  void findFirstFrame() {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(file_, &record) == GIF_OK && record == EXTENSION_RECORD_TYPE) {
      int code = 0;
      GifByteType* block = nullptr;
      require(DGifGetExtension(file_, &code, &block) == GIF_OK);
      if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) {
        DGifExtensionToGCB(block[0], block + 1, &control_);
      }
      while (block != nullptr) {
        require(DGifGetExtensionNext(file_, &block) == GIF_OK);
      }
    }
    require(record == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(file_) == GIF_OK);
  }

  /// An interlaced frame stores every 8th row, then the 4th, the 2nd and the rest.
  [[nodiscard]] std::vector<int> rowOrder() const {
    std::vector<int> rows(file_->Image.Height);
    std::iota(rows.begin(), rows.end(), 0);
    if (file_->Image.Interlace) {
      std::ranges::stable_sort(rows, std::greater(), [](int row) { return std::gcd(row, 8); });
    }
    return rows;
  }

  /// The frame may cover only a part of the image, and may overhang it.
  void readFrame(Image& image) {
    const GifImageDesc& frame = file_->Image;
    blankImage(frame.Width, frame.Height, Decode::sizeOnly);
    const ColorMapObject* palette = frame.ColorMap != nullptr ? frame.ColorMap : file_->SColorMap;
    if (palette == nullptr) {
      refuse(D_GIF_ERR_NO_COLOR_MAP);
    }
    std::vector<GifPixelType> line(frame.Width);
    const int width = std::min(frame.Width, image.size.width - frame.Left);
    for (const int y : rowOrder()) {
      require(DGifGetLine(file_, line.data(), frame.Width) == GIF_OK);
      for (int x = 0; x < width && frame.Top + y < image.size.height; ++x) {
        if (line[x] != control_.TransparentColor && line[x] < palette->ColorCount) {
          const GifColorType color = palette->Colors[line[x]];
          std::ranges::copy(std::array<std::uint8_t, 4>{color.Red, color.Green, color.Blue, 255},
                            image.at(frame.Left + x, frame.Top + y));
        }
      }
    }
  }

  std::string_view rest_;
  GifFileType* file_ = nullptr;
  GraphicsControlBlock control_{.TransparentColor = NO_TRANSPARENT_COLOR};
};

}  // namespace

/// Only the first frame of an animation is decoded.
StoredImage decodeGif(std::string_view bytes, Decode decode) {
  return {GifReader(bytes).read(decode)};
}

}  // namespace spindrift
