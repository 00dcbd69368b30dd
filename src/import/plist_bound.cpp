#include "import/plist_bound.hpp"

#include <algorithm>

namespace spindrift {

namespace {

constexpr int deepest = 16;
constexpr std::size_t trailerLength = 32;
/// This overestimates a node's size, so that the memory limit also bounds the time.
constexpr std::uint64_t bytesPerNode = 2048;

/// The high four bits of an object's first byte.
enum Type { data = 4, ascii = 5, utf16 = 6, array = 10, set = 12, dictionary = 13 };

class Walk {
 public:
  Walk(std::string_view plist, std::uint64_t budget) : plist_(plist), left_(budget) {}

  bool fits() { return fits(numberAt(trailer_ + 16, 8), 0); }

 private:
  /// Reads a big-endian number. Past the end it reads 0, and libplist later rejects the file.
  [[nodiscard]] std::uint64_t numberAt(std::uint64_t at, std::size_t length) const {
    std::uint64_t value = 0;
    for (const char byte : plist_.substr(std::min<std::uint64_t>(at, plist_.size()), length)) {
      value = value << 8 | static_cast<unsigned char>(byte);
    }
    return value;
  }

  bool spend(std::uint64_t bytes) {
    const bool enough = bytes <= left_;
    left_ -= enough ? bytes : 0;
    return enough;
  }

  bool fits(std::uint64_t object, int depth) {
    std::uint64_t at = numberAt(table_ + object * offsetLength_, offsetLength_);
    const std::uint64_t type = numberAt(at, 1) >> 4;
    std::uint64_t length = numberAt(at++, 1) & 15;
    if (length == 15) {
      const std::size_t digits = 1U << (numberAt(at, 1) & 15);
      length = std::min<std::uint64_t>(numberAt(at + 1, digits), plist_.size());
      at += 1 + digits;
    }
    const std::uint64_t text = type == data || type == ascii ? length
                               : type == utf16               ? 4 * length
                                                             : 0;
    const std::uint64_t members = type == array || type == set ? length
                                  : type == dictionary         ? 2 * length
                                                               : 0;
    bool within = depth <= deepest && spend(bytesPerNode + text);
    for (std::uint64_t i = 0; i < members && within; ++i) {
      within = fits(numberAt(at + i * referenceLength_, referenceLength_), depth + 1);
    }
    return within;
  }

  std::string_view plist_;
  std::uint64_t left_;
  std::size_t trailer_ = plist_.size() - std::min(plist_.size(), trailerLength);
  std::size_t offsetLength_ = numberAt(trailer_ + 6, 1);
  std::size_t referenceLength_ = numberAt(trailer_ + 7, 1);
  std::uint64_t table_ = numberAt(trailer_ + 24, 8);
};

}  // namespace

bool unpacksWithin(std::string_view plist, std::uint64_t bytes) {
  return Walk(plist, bytes).fits();
}

}  // namespace spindrift
