#include "image/decode.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <map>

#include "base/file.hpp"
#include "image/formats/formats.hpp"

namespace spindrift {

namespace {

using ImageDecoder = StoredImage (*)(std::string_view, Decode);

ImageDecoder decoderFor(const MediaType& type) {
  static const std::map<std::string_view, ImageDecoder> decoders{
      {"image/png", decodePng},   {"image/apng", decodePng},     {"image/jpeg", decodeJpeg},
      {"image/tiff", decodeTiff}, {"image/webp", decodeWebp},    {"image/gif", decodeGif},
      {"image/bmp", decodeBmp},   {"image/x-ms-bmp", decodeBmp}, {"image/svg+xml", decodeSvg}};
  const auto found = decoders.find(type.mime);
  return found == decoders.end() ? nullptr : found->second;
}

/// Applies one of the eight Exif orientations, with which cameras tag a rotated photograph.
Image upright(Image image, int orientation) {
  if (orientation < 2 || orientation > 8) {
    return image;
  }
  const auto [width, height] = image.size;
  const bool transposed = orientation >= 5;
  const bool mirroredX =
      orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool mirroredY =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image turned(transposed ? Size{height, width} : image.size);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      std::copy_n(image.at(mirroredX ? width - 1 - x : x, mirroredY ? height - 1 - y : y), 4,
                  transposed ? turned.at(y, x) : turned.at(x, y));
    }
  }
  return turned;
}

}  // namespace

Image blankImage(std::uint64_t width, std::uint64_t height, Decode decode, int depth) {
  if (width == 0 || height == 0 || std::max(width, height) > maxImageSide ||
      width * height > maxImagePixels) {
    throw InputError("the image is {}x{}; the limit is {} pixels a side and {} megapixels", width,
                     height, maxImageSide, maxImagePixels >> 20);
  }
  const Size size{static_cast<int>(width), static_cast<int>(height)};
  Image image = decode == Decode::pixels ? Image(size, depth) : Image();
  image.size = size;
  return image;
}

int orientationIn(std::string_view exif) {
  const std::string block = std::string("Exif\0\0", exif.starts_with("Exif") ? 0 : 6).append(exif);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()),
                              static_cast<unsigned>(block.size())),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) {
    return 1;
  }
  const ExifByteOrder order = exif_data_get_byte_order(data.get());
  return entry->size == 4 && entry->format == EXIF_FORMAT_LONG
             ? static_cast<int>(exif_get_long(entry->data, order))
             : exif_get_short(entry->data, order);
}

bool isImage(const MediaType& type) { return decoderFor(type) != nullptr; }

Image decodeImage(std::string_view bytes, Decode decode) {
  const MediaType type = mediaTypeOf(bytes);
  const ImageDecoder decoder = decoderFor(type);
  if (decoder == nullptr) {
    throw InputError("it holds {} ({}), and no image in {}", type.description, type.mime,
                     imageFormats);
  }
  StoredImage stored = decoder(bytes, decode);
  const int orientation = stored.orientation;
  return decode == Decode::sizeOnly ? std::move(stored.image)
                                    : upright(inSrgb(std::move(stored)), orientation);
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
