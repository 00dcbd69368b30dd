// No library will do: stb lacks run-length coding, and gdk-pixbuf's loader is often not installed.

#include <algorithm>
#include <bit>

#include "image/formats/formats.hpp"

namespace spindrift {

namespace {

/// Widens the bits under `mask` to 8 by repeating them. Without a mask, the channel is full.
std::uint8_t maskedChannel(std::uint32_t pixel, std::uint32_t mask) {
  if (mask == 0) {
    return 255;
  }
  std::uint32_t value = (pixel & mask) << std::countl_zero(mask);
  for (int bits = std::popcount(mask); bits < 8; bits *= 2) {
    value |= value >> bits;
  }
  return static_cast<std::uint8_t>(value >> 24);
}

class BmpReader {
 public:
  explicit BmpReader(std::string_view bytes) : bytes_(bytes) {}

  Image read(Decode decode) {
    image_ = blankImage(width_, std::abs(height_), decode);
    const bool runs = (coding_ == runs8 && bits_ == 8) || (coding_ == runs4 && bits_ == 4);
    const bool masked = (coding_ == masks3 || coding_ == masks4) && (bits_ == 16 || bits_ == 32);
    const bool usualDepth = bits_ == 24 || (std::has_single_bit(bits_) && bits_ <= 32);
    if (!runs && !masked && !(coding_ == plain && usualDepth)) {
      throw InputError("a BMP of {} bits in compression {} cannot be read; save it as a PNG", bits_,
                       coding_);
    }
    if (masked) {
      const bool hasAlpha = headerLength_ >= 56 || coding_ == masks4;
      masks_ = {numberAt(54, 4), numberAt(58, 4), numberAt(62, 4), hasAlpha ? numberAt(66, 4) : 0};
    } else if (bits_ == 16) {
      masks_ = {0x7c00, 0x3e0, 0x1f, 0};
    }
    if (decode == Decode::pixels) {
      runs ? readRuns() : readRows();
    }
    return std::move(image_);
  }

 private:
  enum Coding { plain = 0, runs8 = 1, runs4 = 2, masks3 = 3, masks4 = 6 };
  /// What follows a run length of 0. Higher values count pixels that are stored one by one.
  enum Escape { endOfRow, endOfImage, jump };

  /// Reads a little-endian number.
  [[nodiscard]] std::uint32_t numberAt(std::size_t at, std::size_t length) const {
    if (at + length > bytes_.size()) {
      throw InputError("the BMP is damaged or cut short");
    }
    std::uint32_t value = 0;
    while (length-- > 0) {
      value = value << 8 | static_cast<unsigned char>(bytes_[at + length]);
    }
    return value;
  }

  /// The pixel at `place` among those that are packed from the byte `start` on.
  [[nodiscard]] std::uint32_t packedAt(std::size_t start, std::size_t place) const {
    const std::size_t bit = place * bits_;
    return bits_ >= 8 ? numberAt(start + bit / 8, bits_ / 8)
                      : numberAt(start + bit / 8, 1) >> (8 - bits_ - bit % 8) & ((1U << bits_) - 1);
  }

  /// Rows count from the bottom, unless the height is negative.
  void put(std::int64_t x, std::int64_t row, std::uint32_t pixel) {
    if (x >= width_) {
      return;
    }
    if (bits_ <= 8) {
      pixel = numberAt(14 + headerLength_ + pixel * (isOldest_ ? 3 : 4), 3);
    }
    std::ranges::transform(
        masks_,
        image_.at(static_cast<int>(x), static_cast<int>(height_ < 0 ? row : height_ - 1 - row)),
        [pixel](std::uint32_t mask) { return maskedChannel(pixel, mask); });
  }

  void readRows() {
    const std::size_t stride = (width_ * bits_ + 31) / 32 * 4;
    for (int row = 0; row < image_.size.height; ++row) {
      for (int x = 0; x < width_; ++x) {
        put(x, row, packedAt(start_ + row * stride, x));
      }
    }
  }

  /// Pixels that the runs skip stay clear.
  void readRuns() {
    std::size_t at = start_;
    for (std::int64_t x = 0, row = 0; row < image_.size.height;) {
      const std::uint32_t length = numberAt(at, 1);
      const std::uint32_t value = numberAt(at + 1, 1);
      at += 2;
      if (length > 0) {
        for (std::uint32_t i = 0; i < length && x < width_; ++i) {
          put(x++, row, packedAt(at - 1, i % (8 / bits_)));
        }
      } else if (value == endOfRow || value == endOfImage) {
        x = 0;
        row = value == endOfRow ? row + 1 : image_.size.height;
      } else if (value == jump) {
        x += numberAt(at++, 1);
        row += numberAt(at++, 1);
      } else {
        for (std::uint32_t i = 0; i < value; ++i) {
          put(x++, row, packedAt(at, i));
        }
        at += (value * bits_ + 15) / 16 * 2;
      }
    }
  }

  std::string_view bytes_;
  std::size_t start_ = numberAt(10, 4);
  std::size_t headerLength_ = numberAt(14, 4);
  bool isOldest_ = headerLength_ == 12;  ///< That header has 16-bit sides.
  std::int64_t width_ = numberAt(18, isOldest_ ? 2 : 4);
  std::int64_t height_ = static_cast<std::int32_t>(isOldest_ ? numberAt(20, 2) : numberAt(22, 4));
  std::uint32_t bits_ = numberAt(isOldest_ ? 24 : 28, 2);
  std::uint32_t coding_ = headerLength_ < 20 ? 0 : numberAt(30, 4);
  std::array<std::uint32_t, 4> masks_{0xff0000, 0xff00, 0xff, 0};
  Image image_;
};

}  // namespace

StoredImage decodeBmp(std::string_view bytes, Decode decode) {
  return {BmpReader(bytes).read(decode)};
}

}  // namespace spindrift
