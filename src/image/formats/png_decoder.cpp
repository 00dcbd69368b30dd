#include <png.h>

#include <bit>
#include <csetjmp>
#include <cstring>

#include "image/formats/formats.hpp"

namespace spindrift {

namespace {

/// libpng reports errors by longjmp, so the steps that call it hold nothing with a destructor.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    png_set_read_fn(png_, this, [](png_structp png, png_bytep to, std::size_t length) {
      std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
      if (length > rest.size()) {
        png_error(png, "it ends too soon");
      }
      std::memcpy(to, rest.data(), length);
      rest.remove_prefix(length);
    });
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  StoredImage read(Decode decode) {
    require(attempt([this] { png_read_info(png_, info_); }));
    StoredImage stored{
        blankImage(png_get_image_width(png_, info_), png_get_image_height(png_, info_), decode,
                   png_get_bit_depth(png_, info_) == 16 ? 16 : 8),
        profile()};
    if (decode == Decode::pixels) {
      require(attempt([&] { readRows(stored); }));
      attempt([this] { png_read_end(png_, info_); });  // An error after the pixels is harmless.
      png_bytep exif = nullptr;
      png_uint_32 length = 0;
      png_get_eXIf_1(png_, info_, &length, &exif);
      stored.orientation = orientationIn({reinterpret_cast<char*>(exif), length});
    }
    return stored;
  }

 private:
  template <class Step>
  bool attempt(Step step) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      return false;
    }
    step();
    return true;
  }

  void require(bool done) const {
    if (!done) {
      throw InputError("the PNG is damaged or cut short ({})", error_);
    }
  }

  [[nodiscard]] std::string profile() const {
    png_charp name = nullptr;
    int compression = 0;
    png_bytep bytes = nullptr;
    png_uint_32 length = 0;
    png_get_iCCP(png_, info_, &name, &compression, &bytes, &length);
    return {bytes, bytes + length};
  }

  void readRows(StoredImage& stored) {
    png_set_expand(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    if (std::endian::native == std::endian::little) {
      png_set_swap(png_);
    }
    // A profile overrides a stated gamma.
    if (stored.profile.empty()) {
      png_set_alpha_mode(png_, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    }
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int row = 0; row < passes * stored.image.size.height; ++row) {
      png_read_row(png_, stored.image.at(0, row % stored.image.size.height), nullptr);
    }
  }

  static void fail(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  std::string_view rest_;
  std::string error_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail,
                                            [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

StoredImage decodePng(std::string_view bytes, Decode decode) {
  return PngReader(bytes).read(decode);
}

}  // namespace spindrift
