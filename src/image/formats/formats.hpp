#pragma once

#include "base/error.hpp"
#include "image/decode.hpp"

// The decoders for each format. This header is internal to the image library.
namespace spindrift {

/// A decoded image, before colour conversion and rotation.
struct StoredImage {
  Image image;  ///< 8 or 16 bits a channel, with straight alpha.
  std::string profile{};
  int orientation = 1;  ///< From 1 to 8, as in Exif and TIFF.
  /// If this is set, the four channels hold CMYK, and any alpha is in `inkAlpha`.
  bool cmyk = false;
  std::vector<std::uint8_t> inkAlpha{};
};

/// Throws an InputError if the size is zero or over the limits.
Image blankImage(std::uint64_t width, std::uint64_t height, Decode decode, int depth = 8);

/// Reads the orientation from an Exif block, with or without its "Exif" prefix.
int orientationIn(std::string_view exif);

StoredImage decodePng(std::string_view bytes, Decode decode);
StoredImage decodeJpeg(std::string_view bytes, Decode decode);
StoredImage decodeTiff(std::string_view bytes, Decode decode);
StoredImage decodeWebp(std::string_view bytes, Decode decode);
StoredImage decodeGif(std::string_view bytes, Decode decode);
StoredImage decodeBmp(std::string_view bytes, Decode decode);
StoredImage decodeSvg(std::string_view bytes, Decode decode);

/// The text of an .svg or an .svgz, within the limit on an image file's size.
std::string unpackedSvg(std::string_view bytes);

Image drawSvg(std::string_view source, Size size);

/// Converts to 8-bit sRGB. An unusable ICC profile is ignored, as in image viewers.
Image inSrgb(StoredImage stored);

}  // namespace spindrift
