#include "image/png.hpp"

#include <png.h>

#include <bit>
#include <csetjmp>

#include "base/error.hpp"

namespace spindrift {

namespace {

void append(png_structp png, png_bytep data, std::size_t length) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(data), length);
}

// libpng reports errors by longjmp, so nothing here may need a destructor.
bool writeRows(png_structp png, png_infop info, const Image& image, std::string& bytes,
               const std::atomic<bool>& stop) {
  if (setjmp(png_jmpbuf(png)) != 0) {
    return false;
  }
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, image.size.width, image.size.height, image.depth, PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  // Particles are close to noise, so a harder search gains little.
  png_set_filter(png, 0, PNG_FILTER_SUB);
  png_set_compression_level(png, 2);
  png_write_info(png, info);
  if (std::endian::native == std::endian::little) {
    png_set_swap(png);
  }
  for (int y = 0; y < image.size.height; ++y) {
    if (stop) {
      return false;
    }
    png_write_row(png, image.at(0, y));
  }
  png_write_end(png, nullptr);
  return true;
}

}  // namespace

std::string encodePng(const Image& image) { return encodePngUnless(false, image); }

std::string encodePngUnless(const std::atomic<bool>& stop, const Image& image) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const bool written = info != nullptr && writeRows(png, info, image, bytes, stop);
  png_destroy_write_struct(&png, &info);
  if (stop) {
    throw Interrupted();
  }
  if (!written) {
    throw Failure("cannot encode a {}x{} PNG", image.size.width, image.size.height);
  }
  return bytes;
}

}  // namespace spindrift
