#include "image/decode.hpp"

#include <libexif/exif-data.h>
#include <png.h>
#include <tiffio.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>
#include <sstream>
#include <tiffio.hxx>

#include "base/error.hpp"
#include "base/file.hpp"

namespace spindrift {

namespace {

using namespace std::string_view_literals;

Image blankImage(std::uint64_t width, std::uint64_t height, Decode decode) {
  if (width == 0 || height == 0 || std::max(width, height) > maxImageSide ||
      width * height > maxImagePixels) {
    throw InputError("the image is {}x{}; the limit is {} pixels a side and {} megapixels", width,
                     height, maxImageSide, maxImagePixels >> 20);
  }
  const Size size{static_cast<int>(width), static_cast<int>(height)};
  Image image(decode == Decode::pixels ? size : Size());
  image.size = size;
  return image;
}

Image decodePng(std::string_view bytes, Decode decode) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> guard(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) != 0) {
    Image image = blankImage(png.width, png.height, decode);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (decode == Decode::sizeOnly ||
        png_image_finish_read(&png, nullptr, image.bytes.data(), 0, nullptr) != 0) {
      return image;
    }
  }
  throw InputError("the PNG is damaged or cut short ({})", png.message);
}

/// Cameras store a photograph as the sensor saw it, with one of eight ways to turn it upright.
Image upright(Image image, const unsigned char* file, std::size_t length) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
      exif_data_new_from_data(file, static_cast<unsigned>(length)), exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  const int way = entry != nullptr && entry->size >= 2
                      ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get()))
                      : 1;
  if (way < 2 || way > 8) {
    return image;
  }
  const auto [width, height] = image.size;
  const bool transposed = way >= 5;
  const bool mirroredX = way == 2 || way == 3 || way == 7 || way == 8;
  const bool mirroredY = way == 3 || way == 4 || way == 6 || way == 7;
  Image turned(transposed ? Size{height, width} : image.size);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      std::copy_n(image.at(mirroredX ? width - 1 - x : x, mirroredY ? height - 1 - y : y), 4,
                  transposed ? turned.at(y, x) : turned.at(x, y));
    }
  }
  return turned;
}

Image decodeJpeg(std::string_view bytes, Decode decode) {
  const std::unique_ptr<void, decltype(&tjDestroy)> jpeg(tjInitDecompress(), tjDestroy);
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int sampling = 0;
  int space = 0;
  if (tjDecompressHeader3(jpeg.get(), data, bytes.size(), &width, &height, &sampling, &space) ==
      0) {
    if (space == TJCS_CMYK || space == TJCS_YCCK) {
      throw InputError("the JPEG is in CMYK; save it in RGB");
    }
    Image image = blankImage(width, height, decode);
    if (decode == Decode::sizeOnly) {
      return image;
    }
    if (tjDecompress2(jpeg.get(), data, bytes.size(), image.bytes.data(), width, 0, height,
                      TJPF_RGBA, TJFLAG_LIMITSCANS) == 0) {
      return upright(std::move(image), data, bytes.size());
    }
  }
  throw InputError("the JPEG is damaged or cut short ({})", tjGetErrorStr2(jpeg.get()));
}

Image decodeTiff(std::string_view bytes, Decode decode) {
  TIFFSetWarningHandler(nullptr);
  TIFFSetErrorHandler(nullptr);
  std::istringstream stream{std::string(bytes)};
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFStreamOpen("image", &stream),
                                                         TIFFClose);
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  if (tiff && TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width) != 0 &&
      TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height) != 0) {
    Image image = blankImage(width, height, decode);
    // libtiff takes memory for a tile on the header's word alone.
    const std::uint64_t mostTileBytes = std::max<std::uint64_t>(image.size.area() * 16, 64 << 20);
    if (TIFFIsTiled(tiff.get()) != 0 && TIFFTileSize64(tiff.get()) > mostTileBytes) {
      throw InputError("the TIFF's tiles are far larger than its picture");
    }
    if (decode == Decode::sizeOnly) {
      return image;
    }
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height,
                                  reinterpret_cast<std::uint32_t*>(image.bytes.data()),
                                  ORIENTATION_TOPLEFT, 1) != 0) {
      unpremultiply(image);
      return image;
    }
  }
  throw InputError("the TIFF is damaged or cut short");
}

}  // namespace

Image decodeImage(std::string_view bytes, Decode decode) {
  if (bytes.starts_with("\x89PNG")) {
    return decodePng(bytes, decode);
  }
  if (bytes.starts_with("\xff\xd8\xff")) {
    return decodeJpeg(bytes, decode);
  }
  if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv)) {
    return decodeTiff(bytes, decode);
  }
  throw InputError("it is not a PNG, JPEG or TIFF image");
}

Image readImage(const std::filesystem::path& path, Decode decode) {
  const std::string bytes = readFile(path, maxImageFileBytes);
  try {
    return decodeImage(bytes, decode);
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

}  // namespace spindrift
