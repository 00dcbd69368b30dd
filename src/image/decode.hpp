#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "image/image.hpp"

namespace spindrift {

constexpr int maxImageSide = 16384;
constexpr std::size_t maxImagePixels = std::size_t{64} << 20;
constexpr std::size_t maxImageFileBytes = std::size_t{128} << 20;
inline constexpr std::array imageExtensions{".png", ".jpg", ".jpeg", ".tif", ".tiff"};

/// With `sizeOnly`, an image gets its size, which may be as yet unturned, and no bytes.
enum class Decode { pixels, sizeOnly };

/// A PNG, JPEG or TIFF, told apart by content, as upright 8-bit RGBA. Else an InputError.
Image decodeImage(std::string_view bytes, Decode decode = Decode::pixels);

/// The same from a file, whose name starts any message.
Image readImage(const std::filesystem::path& path, Decode decode = Decode::pixels);

}  // namespace spindrift
