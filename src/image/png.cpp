#include "image/png.hpp"

#include <png.h>

#include <bit>
#include <cmath>
#include <csetjmp>
#include <sstream>

#include "base/error.hpp"
#include "image/row_writer.hpp"

namespace spindrift {

namespace {

class PngWriter final : public RowWriter {
 public:
  PngWriter(std::ostream& to, const RowFormat& format) : format_(format) {
    png_set_write_fn(
        png_, &to,
        [](png_structp png, png_bytep data, std::size_t length) {
          static_cast<std::ostream*>(png_get_io_ptr(png))
              ->write(reinterpret_cast<char*>(data), static_cast<std::streamsize>(length));
        },
        [](png_structp) {});
    guarded([this] { writeHeader(); });
  }
  ~PngWriter() override { png_destroy_write_struct(&png_, &info_); }

  void write(const Image& image, int first, int count) override {
    guarded([&] {
      for (int y = first; y < first + count; ++y) {
        png_write_row(png_, image.at(0, y));
      }
    });
  }

  void finish() override {
    guarded([this] { png_write_end(png_, nullptr); });
  }

 private:
  /// libpng reports errors by longjmp, so nothing in the work may need a destructor.
  template <class Work>
  void guarded(Work work) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      throw Failure("cannot encode a {}x{} PNG", format_.size.width, format_.size.height);
    }
    work();
  }

  void writeHeader() {
    png_set_IHDR(png_, info_, format_.size.width, format_.size.height, format_.depth,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
    if (const auto perMetre = static_cast<png_uint_32>(std::lround(format_.dpi / 0.0254))) {
      png_set_pHYs(png_, info_, perMetre, perMetre, PNG_RESOLUTION_METER);
    }
    // Particle images are close to noise, so stronger compression gains little.
    png_set_filter(png_, 0, PNG_FILTER_SUB);
    png_set_compression_level(png_, 2);
    png_write_info(png_, info_);
    if (std::endian::native == std::endian::little) {
      png_set_swap(png_);
    }
  }

  RowFormat format_;
  png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

std::unique_ptr<RowWriter> makePngWriter(std::ostream& to, const RowFormat& format) {
  return std::make_unique<PngWriter>(to, format);
}

std::string encodePng(const Image& image) { return encodePngUnless(false, image); }

std::string encodePngUnless(const std::atomic<bool>& stop, const Image& image) {
  std::ostringstream bytes;
  PngWriter writer(bytes, {image.size, image.depth});
  for (int y = 0; y < image.size.height; ++y) {
    if (stop) {
      throw Interrupted();
    }
    writer.write(image, y, 1);
  }
  writer.finish();
  return std::move(bytes).str();
}

}  // namespace spindrift
