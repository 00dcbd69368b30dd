#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "image/image.hpp"
#include "image/media_type.hpp"

namespace spindrift {

constexpr int maxImageSide = 16384;
constexpr std::size_t maxImagePixels = std::size_t{64} << 20;
constexpr std::size_t maxImageFileBytes = std::size_t{128} << 20;
constexpr std::string_view imageFormats = "PNG, JPEG, TIFF, WebP, GIF, BMP or SVG";
/// For lists of files. What a file holds is told from its bytes.
inline constexpr std::array imageExtensions{".png",  ".jpg",  ".jpeg", ".jfif", ".tif",
                                            ".tiff", ".webp", ".gif",  ".bmp",  ".svg"};

bool isImage(const MediaType& type);

/// With `sizeOnly`, an image gets its size, which may be as yet unturned, and no bytes.
enum class Decode { pixels, sizeOnly };

/// Any of those formats, as upright 8-bit RGBA in sRGB. Else an InputError.
Image decodeImage(std::string_view bytes, Decode decode = Decode::pixels);

/// The same from a file, whose name starts any message.
Image readImage(const std::filesystem::path& path, Decode decode = Decode::pixels);

}  // namespace spindrift
