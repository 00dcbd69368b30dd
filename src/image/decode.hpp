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
/// Extensions for listing files. Decoding detects the format from the content instead.
inline constexpr std::array imageExtensions{".png",  ".jpg", ".jpeg", ".jfif", ".tif", ".tiff",
                                            ".webp", ".gif", ".bmp",  ".svg",  ".svgz"};

bool isImage(const MediaType& type);

/// With `sizeOnly`, the image has no bytes, and its size is the one before Exif rotation.
enum class Decode { pixels, sizeOnly };

/// Decodes any of imageFormats to upright 8-bit sRGB with alpha, or throws an InputError.
Image decodeImage(std::string_view bytes, Decode decode = Decode::pixels);

/// Decodes a file. Error messages start with its name.
Image readImage(const std::filesystem::path& path, Decode decode = Decode::pixels);

}  // namespace spindrift
