#pragma once

#include "base/error.hpp"
#include "image/decode.hpp"

// Internal to the image library: one library's decoder for each format.
namespace spindrift {

/// A picture as its file holds it.
struct StoredImage {
  Image image;  ///< Of 8 or 16 bits, with straight alpha.
  std::string profile{};
  int orientation = 1;  ///< As Exif and TIFF number them.
  /// The four channels are inks instead, and any alpha stands apart.
  bool cmyk = false;
  std::vector<std::uint8_t> inkAlpha{};
};

/// Refuses a size past the limits.
Image blankImage(std::uint64_t width, std::uint64_t height, Decode decode, int depth = 8);

/// From an Exif block, with or without its "Exif" prefix.
int orientationIn(std::string_view exif);

StoredImage decodePng(std::string_view bytes, Decode decode);
StoredImage decodeJpeg(std::string_view bytes, Decode decode);
StoredImage decodeTiff(std::string_view bytes, Decode decode);
StoredImage decodeWebp(std::string_view bytes, Decode decode);
StoredImage decodeGif(std::string_view bytes, Decode decode);
StoredImage decodeBmp(std::string_view bytes, Decode decode);
StoredImage decodeSvg(std::string_view bytes, Decode decode);

Image drawSvg(std::string_view bytes, Size size);

/// In 8-bit sRGB. A profile that cannot be used is ignored, as viewers do.
Image inSrgb(StoredImage stored);

}  // namespace spindrift
